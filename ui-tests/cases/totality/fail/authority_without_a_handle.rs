//~ lane `Lead` has resume authority `Parent`, but `Durability` has no such variant

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[resume]
    pub enum Durability {
        Own,
    }

    #[lanes]
    pub enum Lane {
        #[detached(reason = "another process starts it")]
        #[resume(Parent)]
        #[bound(gate)]
        Lead,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder().gate(1).resume_parent().build();
}
