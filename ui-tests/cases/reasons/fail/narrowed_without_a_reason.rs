//~ has a blank `narrowed`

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
        #[inherited(gate, narrowed = "")]
        Fork,
    }
}

fn main() {}
