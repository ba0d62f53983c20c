//~ lane `Fork` could hold the power `shell` where its parent, which may be any lane, lacks it

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(power)]
        pub shell: Option<u8>,
        pub model: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(shell, model)]
        Lead,

        #[resume(Parent)]
        #[inherited(model)]
        #[bound(shell)]
        Fork,
    }
}

fn main() {}
