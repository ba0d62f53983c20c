//~ lane `Fork` does not decide `hooks`

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction)]
        pub hooks: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(hooks)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        Fork,
    }
}

fn main() {}
