//~ `Lane` has `#[lanes(serde)]` and also uses serde itself, so a lane could get two names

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
