//~ lane `Batch` is retired, but still decides `gate`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[retired(reason = "it moved")]
        #[bound(gate)]
        Batch,
    }
}

fn main() {}
