//~ `#[deferred(gate)]` on lane `Lead` has no `waiting_on`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[deferred(gate, issue = "ENG-12")]
        Lead,
    }
}

fn main() {}
