//~ lane `Fork` never sets `gate`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(power, replaceable)]
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Parent)]
        #[inherited(gate, narrowed = "it may only look")]
        Fork,
    }
}

fn _fork(parent: &turn::Held) -> turn::Assembly {
    turn::lanes::Fork::builder(parent).resume_parent().build()
}

fn main() {}
