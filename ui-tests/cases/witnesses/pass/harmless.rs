#[lane_types::lane_matrix(witnesses)]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction)]
        pub sandbox: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(sandbox)]
        Lead,
    }
}

lane_types::require_witnesses!(turn);

#[lane_types::witness(turn, Lead(resume, sandbox), harmless = "its tools are fakes")]
#[test]
fn the_lead_works() {}

fn main() {}
