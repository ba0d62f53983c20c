use lane_types::{ResumeAuthority, plugins::Grant};

#[lane_types::lane_matrix]
pub mod turn {
    #[capabilities]
    pub struct TurnCapabilities {
        pub gate: Option<()>,
        pub budget: Option<u32>,
    }

    #[lanes]
    pub enum BuiltinLane {
        #[resume(Own)]
        #[bound(gate, budget)]
        Lead,
    }
}

pub fn assemble(grant: &Grant) -> turn::Assembly {
    let offer = turn::TurnCapabilities {
        gate: Some(()),
        budget: None,
    };
    grant
        .assemble(offer, ResumeAuthority::Own)
        .unwrap()
        .assembly
}

pub fn main() {}
