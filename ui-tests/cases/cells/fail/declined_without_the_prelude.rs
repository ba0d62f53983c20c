//~ the declaration of lane `Lead` rules out this call

#[lane_types::lane_matrix]
#[no_implicit_prelude]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: ::core::option::Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[declined(gate, reason = "nobody pauses it")]
        Lead,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
}
