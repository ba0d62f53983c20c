//~ lane `Lead` does not decide `budget`
//~ lane `Worker` does not decide `budget`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
        pub budget: Option<u32>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,
        #[resume(Redispatch)]
        #[bound(gate)]
        Worker,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
}
