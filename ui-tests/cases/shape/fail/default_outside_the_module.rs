//~ E0119

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities<T> {
        pub gate: Option<T>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,
    }
}

impl<T: Copy> Default for turn::Capabilities<T> {
    fn default() -> Self {
        Self { gate: None }
    }
}

fn main() {}

// Fix: remove the `Default` impl. In tests, use the module's `fixture(lane)`.
