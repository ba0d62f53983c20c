#[lane_types::lane_matrix(witnesses)]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
        pub web: bool,
    }

    #[lanes]
    pub enum Lane {
        #[lane(host = cli)]
        #[resume(Own)]
        #[bound(gate, web)]
        Lead,

        #[lane(host = server)]
        #[resume(Own)]
        #[bound(gate, web)]
        Serve,
    }
}

lane_types::require_witnesses!(turn, host = cli);

#[lane_types::witness(turn, Lead(gate, web, resume))]
#[test]
fn the_lead_works() {}

fn main() {}
