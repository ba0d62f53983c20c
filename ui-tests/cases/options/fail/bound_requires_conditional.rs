//~ lane `Lead` could hold `approvals` without `hooks`, which `approvals` requires

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub hooks: Option<u8>,
        #[capability(requires(hooks))]
        pub approvals: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(approvals)]
        #[conditional(hooks, when = "configured")]
        Lead,
    }
}

fn main() {}
