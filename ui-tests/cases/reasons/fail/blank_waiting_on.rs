//~ `#[deferred(gate)]` on lane `Lead` has a blank `waiting_on`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[deferred(gate, issue = "ENG-12", waiting_on = " ")]
        Lead,
    }
}

fn main() {}
