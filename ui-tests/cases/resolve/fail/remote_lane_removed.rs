//~ E0599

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
        #[resume(Own)]
        #[bound(gate)]
        Worker,
        #[resume(Own)]
        #[bound(gate)]
        Batch,
    }
}

fn main() {}

// Fix: remove the lane here too, or restore it there and mark it `#[retired]` here.
