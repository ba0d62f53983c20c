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

const WHY: &str = "its tools are fakes";

#[lane_types::witness(turn, Lead(resume, sandbox), harmless = WHY)]
#[test]
fn the_lead_works() {}

fn main() {}
