//~ `Held` here would mean the one that `#[lane_matrix]` generates

pub struct Held;

#[lane_types::lane_matrix]
mod turn {
    use super::*;

    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<Held>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder().gate(Held).resume_own().build();
}
