//~ this matrix has no lane `Wroker`

#[lane_types::lane_matrix(witnesses)]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,

        #[resume(Own)]
        #[bound(gate)]
        Worker,
    }
}

lane_types::require_witnesses!(turn, except(Wroker));

#[lane_types::witness(turn, Lead(gate, resume))]
#[test]
fn the_lead_works() {}

fn main() {}
