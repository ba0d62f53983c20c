//~ E0210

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
        Lead,
    }
}

impl<R> lane_types::__private::Allows<turn::capability::gate, turn::lanes::Lead> for R {}

fn main() {}

// Fix: there is none. Change the posture.
