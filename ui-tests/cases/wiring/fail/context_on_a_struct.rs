//~ `#[context]` is on the wrong kind of item

#[lane_types::lane_matrix]
mod turn {
    #[context]
    pub struct Host;

    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,
    }
}

fn main() {}
