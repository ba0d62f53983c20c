//~ capability `build` clashes with the builder's own method `build()`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub build: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(build)]
        Lead,
    }
}

fn main() {}
