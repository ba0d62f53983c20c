//~ `Lane` has `#[lanes(serde)]` and also uses serde itself, so a lane could get two names

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes(serde)]
    #[derive(serde::Serialize)]
    pub enum Lane {
        #[resume(Own)]
        Lead,
    }
}

fn main() {}
