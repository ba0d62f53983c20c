//~ `#[deferred(gate)]` on lane `Lead` has a blank `issue`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[deferred(gate, issue = " ", waiting_on = "a pause key")]
        Lead,
    }
}

fn main() {}
