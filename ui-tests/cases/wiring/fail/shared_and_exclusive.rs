//~ capability `inbox` cannot be both `shared` and `exclusive`

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(shared, exclusive)]
        pub inbox: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,
    }
}

fn main() {}
