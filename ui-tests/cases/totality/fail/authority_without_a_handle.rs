//~ lane `Lead` has resume authority `Parent`, which `Durability` has no variant for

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
