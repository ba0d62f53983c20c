//~ lane `Lead` gives `model` an expression, which `#[bound]` does not take

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        pub model: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(model = 1 + 1)]
        Lead,
    }
}

fn main() {}
