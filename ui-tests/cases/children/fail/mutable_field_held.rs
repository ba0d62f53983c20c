//~ lane `Fork` could exceed its parent by changing `hosts`, which is `mutable` and has no `narrow`

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(power, mutable)]
        pub hosts: Option<Vec<u8>>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(hosts)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[inherited(hosts)]
        Fork,
    }
}

fn main() {}
