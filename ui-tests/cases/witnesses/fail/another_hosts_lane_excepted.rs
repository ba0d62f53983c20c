//~ lane `Serve` belongs to another host

#[lane_types::lane_matrix(witnesses)]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[lane(host = cli)]
        #[resume(Own)]
        #[bound(gate)]
        Lead,

        #[lane(host = server)]
        #[resume(Own)]
        #[bound(gate)]
        Serve,
    }
}

lane_types::require_witnesses!(turn, host = cli, except(Lead, Serve));

fn main() {}
