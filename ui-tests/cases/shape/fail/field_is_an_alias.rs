//~ capability `gate` is not an `Option`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Maybe,
    }

    type Maybe = Option<u8>;

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
}
