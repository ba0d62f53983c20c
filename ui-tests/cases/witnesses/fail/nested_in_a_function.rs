//~ non-local `impl` definition
// Fix: move the test out into a module.

#[lane_types::lane_matrix(witnesses)]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
        pub hooks: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        #[declined(hooks, reason = "it calls no tools")]
        Lead,
    }
}

lane_types::require_witnesses!(turn);

fn _outer() {
    #[lane_types::witness(turn, Lead(gate, resume))]
    #[test]
    fn the_lead_pauses() {}
}

fn main() {}
