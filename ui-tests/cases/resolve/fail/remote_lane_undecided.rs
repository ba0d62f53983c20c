//~ E0004

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes(remote = ui_tests::protocol::Lane)]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,
    }
}

fn main() {}

// Fix: add the variant to the `#[lanes]` enum, with its postures. Pass over what rustc suggests.
