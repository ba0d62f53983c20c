//~ `#[lane_matrix]` goes on an inline module

#[lane_types::lane_matrix]
pub struct Capabilities {
    pub gate: Option<u8>,
}

fn main() {}
