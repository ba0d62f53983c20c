//~ this matrix has no capability `gaet`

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

#[lane_types::witness(turn, Lead(gaet))]
#[test]
fn the_lead_waits() {}

fn main() {}
