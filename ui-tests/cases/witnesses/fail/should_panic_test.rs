//~ `the_lead_pauses` expects a panic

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
#[should_panic]
fn the_lead_pauses() {}

fn main() {}
