//~ `Lane` is remote, so `#[lanes(serde)]` cannot implement serde for it

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes(remote = ui_tests::protocol::Lane, serde)]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[resume(Own)]
        Worker,
    }
}

fn main() {}
