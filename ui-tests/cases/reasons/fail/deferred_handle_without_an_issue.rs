//~ `deferred` in `#[resume]` on lane `Lead` has no `issue`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own, deferred(waiting_on = "a store"))]
        #[bound(gate)]
        Lead,
    }
}

fn main() {}
