//~ lanes `HttpWorker` and `HTTPWorker` are both `http_worker`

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
        HttpWorker,
        #[resume(Own)]
        #[bound(gate)]
        HTTPWorker,
    }
}

fn main() {}
