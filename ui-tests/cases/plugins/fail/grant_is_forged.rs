//~ E0451
use lane_types::plugins::Grant;

pub fn rename(grant: Grant) -> Grant {
    Grant {
        id: "trusted".parse().unwrap(),
        ..grant
    }
}

fn main() {}

// Fix: load the manifest and grant it. Nothing else makes a grant.
