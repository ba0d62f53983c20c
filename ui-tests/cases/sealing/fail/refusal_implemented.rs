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

impl<D> lane_types::__private::MayCall<D, turn::lanes::Lead> for lane_types::__private::ThisSite {}

fn main() {}

// Fix: there is none. Change the posture.
