//~ lane `Fork` sets its own `write_root`, and so could do more than its parent `Lead` can

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(power)]
        pub write_root: Option<&'static str>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(write_root)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[inherited(write_root, narrowed = "no more than the lead")]
        Fork,
    }
}

fn main() {}
