//~ which it cannot continue without a resume handle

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
