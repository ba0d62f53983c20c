//~ lane `Fork` needs no escape for `web`: this cell cannot exceed its parent's

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(power)]
        pub web: bool,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(web)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[bound(web)]
        #[escapes(web, reason = "it looks things up")]
        Fork,
    }
}

fn main() {}
