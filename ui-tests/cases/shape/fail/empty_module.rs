//~ has no `#[capabilities]` item
//~ has no `#[lanes]` item

#[lane_types::lane_matrix]
mod turn {}

fn main() {}
