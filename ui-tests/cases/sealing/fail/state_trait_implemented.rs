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

use lane_types::__private::{AllowsMaybeSetter, Bound};

impl<K> AllowsMaybeSetter<Bound, turn::capability::gate, turn::lanes::Lead> for K {}

fn main() {}

// Fix: there is none. Set the cell, or change its posture.
