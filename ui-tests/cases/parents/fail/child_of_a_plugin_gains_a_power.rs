//~ lane `Fork` could hold the power `web` where its parent, a plugin lane, lacks it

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

        #[parents(Lead, plugins)]
        #[resume(Parent)]
        #[bound(web)]
        Fork,
    }
}

fn main() {}
