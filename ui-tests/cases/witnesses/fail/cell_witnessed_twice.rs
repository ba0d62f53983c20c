//~ E0119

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

#[lane_types::witness(turn, Lead(gate, resume))]
#[test]
fn the_lead_pauses() {}

#[lane_types::witness(turn, Lead(gate))]
#[test]
fn the_lead_pauses_again() {}

fn main() {}

// Fix: each cell has one witness, so remove it from one of the two.
