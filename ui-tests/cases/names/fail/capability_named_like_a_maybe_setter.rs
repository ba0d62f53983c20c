//~ capability `maybe_gate` clashes with `maybe_gate()`, a setter of `gate`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
        pub maybe_gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate, maybe_gate)]
        Lead,
    }
}

fn main() {}
