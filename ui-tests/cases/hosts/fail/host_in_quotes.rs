//~ `host` in `#[lane]` on lane `Serve` takes one name

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[lane(host = cli)]
        #[resume(Own)]
        Lead,

        #[lane(host = "server")]
        #[resume(Own)]
        Serve,
    }
}

fn main() {}
