//~ `client` is shared by every lane, so it needs no witness on lane `Lead`

#[lane_types::lane_matrix(witnesses)]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub model: u8,
        #[capability(shared)]
        pub client: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(model)]
        Lead,
    }
}

lane_types::require_witnesses!(turn);

#[lane_types::witness(turn, Lead(client, resume))]
#[test]
fn the_lead_works() {}

fn main() {}
