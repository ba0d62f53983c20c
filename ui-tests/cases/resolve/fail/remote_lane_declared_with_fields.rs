//~ lane `Serve` may not have fields

pub enum Protocol {
    Lead,
    Serve(u16),
}

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes(remote = super::Protocol)]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[resume(Own)]
        Serve(u16),
    }
}

fn main() {}
