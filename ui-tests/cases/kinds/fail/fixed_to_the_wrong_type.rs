//~ E0308
// Fix: give the expression the type of the field.

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub mode: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[fixed(mode = "never", reason = "it never asks")]
        Lead,
    }
}

fn main() {}
