//~ lane `Fork` has `hooks` declined, and nothing says whether

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        pub hooks: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(hooks)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[declined(hooks, reason = "it is short")]
        Fork,

        #[parents(Lead)]
        #[resume(Parent)]
        #[declined(hooks, reason = "it only reads")]
        Review,
    }
}

fn main() {}
