//~ `#[detached]` on lane `Sub` has no `reason`

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[detached]
        #[resume(Parent)]
        Sub,
    }
}

fn main() {}
