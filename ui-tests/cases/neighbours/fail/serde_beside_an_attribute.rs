//~ `Lane` has both `#[lanes(serde)]` and serde of its own

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes(serde)]
    pub enum Lane {
        #[resume(Own)]
        #[serde(rename = "main")]
        Lead,
    }
}

fn main() {}
