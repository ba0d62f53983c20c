//~ lane `Fork` could hold the power `web` where a plugin lane that starts it lacks it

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
