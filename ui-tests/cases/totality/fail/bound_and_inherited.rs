//~ lane `Lead` decides `gate` twice

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        #[inherited(gate)]
        Lead,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
}
