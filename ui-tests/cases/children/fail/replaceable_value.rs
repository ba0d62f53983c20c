//~ capability `model` is not an `Option`, so it cannot be `replaceable`

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(replaceable)]
        pub model: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(model)]
        Lead,
    }
}

fn main() {}
