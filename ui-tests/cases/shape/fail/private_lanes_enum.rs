//~ `Lane` is private to this module

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
}
