//~ unknown resume authority `Parnet`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[resume]
    pub enum Durability {
        Parnet,
    }

    #[lanes]
    pub enum Lane {
        #[detached(reason = "another process starts it")]
        #[resume(Parent)]
        #[bound(gate)]
        Lead,
    }
}

fn main() {}
