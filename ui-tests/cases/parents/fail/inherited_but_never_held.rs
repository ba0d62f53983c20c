//~ lane `Fork` inherits `web`, which none of its parents ever holds

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub web: bool,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[declined(web, reason = "it is offline")]
        Lead,

        #[parents(Lead, Fork)]
        #[resume(Parent)]
        #[inherited(web)]
        Fork,
    }
}

fn main() {}
