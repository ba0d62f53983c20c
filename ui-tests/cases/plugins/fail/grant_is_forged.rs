//~ E0451
use lane_types::plugins::Grant;

pub fn rename(grant: Grant) -> Grant {
    Grant {
        id: "trusted".parse().unwrap(),
        ..grant
    }
}

fn main() {}
