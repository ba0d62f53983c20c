//~ lane `Fork` decides `hooks` for itself, so that field must be marked `power`, `restriction` or `neutral`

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
