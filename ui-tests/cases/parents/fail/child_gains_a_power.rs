//~ lane `Fork` could hold the power `web` where its parent `Lead` lacks it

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
        #[conditional(web, when = "the settings allow it")]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[bound(web)]
        Fork,
    }
}

fn main() {}
