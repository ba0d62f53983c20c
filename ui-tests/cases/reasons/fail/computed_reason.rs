//~ takes a string literal

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[declined(gate, reason = concat!("un", "attended"))]
        Lead,
    }
}

fn main() {}
