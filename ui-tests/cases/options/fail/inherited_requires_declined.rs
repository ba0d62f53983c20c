//~ lane `Fork` could hold `approvals` without `hooks`, which `approvals` requires

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(power)]
        pub hooks: Option<u8>,
        #[capability(requires(hooks))]
        pub approvals: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Parent)]
        #[inherited(approvals)]
        #[declined(hooks, reason = "it calls no tools")]
        Fork,
    }
}

fn main() {}
