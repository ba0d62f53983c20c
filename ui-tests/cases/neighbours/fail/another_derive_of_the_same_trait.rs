//~ E0119
// Fix: write `#[lanes(skip(FromStr))]`, with the trait that the other derive supplies.

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    #[derive(strum::EnumString)]
    pub enum Lane {
        #[resume(Own)]
        Lead,
    }
}

fn main() {}
