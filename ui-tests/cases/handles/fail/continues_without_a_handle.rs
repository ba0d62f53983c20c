//~ lane `Worker` takes no resume handle, so it cannot continue `Lead`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[resume(Own, declined(reason = "it is short"), continues(Lead))]
        Worker,
    }
}

fn main() {}
