//~ lane `Lead` holds nothing that needs a witness

#[lane_types::lane_matrix(witnesses)]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own, declined(reason = "it is short"))]
        #[declined(gate, reason = "unattended")]
        Lead,
    }
}

lane_types::require_witnesses!(turn, except(Lead));

fn main() {}
