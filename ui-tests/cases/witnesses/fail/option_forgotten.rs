//~ E0433

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own, deferred(issue = "ENG-7", waiting_on = "a store"))]
        #[declined(gate, reason = "unattended")]
        Lead,
    }
}

lane_types::require_witnesses!(turn);

fn main() {}

// Fix: declare the matrix with `#[lane_matrix(witnesses)]`.
