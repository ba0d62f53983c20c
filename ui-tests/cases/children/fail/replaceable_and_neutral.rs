//~ is `neutral`, so a child may replace it already

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(neutral, replaceable)]
        pub trace: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(trace)]
        Lead,
    }
}

fn main() {}
