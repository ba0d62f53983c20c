//~ names `UNATENDED`, which is not a `const` of this module

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    const UNATTENDED: &str = "nobody pauses it";

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[declined(gate, reason = UNATENDED)]
        Lead,
    }
}

fn main() {}
