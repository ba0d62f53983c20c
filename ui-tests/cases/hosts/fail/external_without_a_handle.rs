//~ this external lane is never given its resume handle

#[lane_types::lane_matrix(external = "embedders")]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,
    }
}

fn main() {
    let _ = turn::external("acme.chat".parse().unwrap()).build();
}
