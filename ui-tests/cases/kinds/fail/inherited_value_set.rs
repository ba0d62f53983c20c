//~ lane `Fork` inherits `model` from its parent

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub model: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Parent)]
        #[inherited(model)]
        Fork,
    }
}

fn _fork(parent: &turn::Held) -> turn::Assembly {
    turn::lanes::Fork::builder(parent)
        .model(1)
        .resume_parent()
        .build()
}

fn main() {}
