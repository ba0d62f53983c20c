//~ lane `Serve` names no host, though other lanes do

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[lane(host = cli)]
        #[resume(Own)]
        Lead,

        #[resume(Own)]
        Serve,
    }
}

fn main() {}
