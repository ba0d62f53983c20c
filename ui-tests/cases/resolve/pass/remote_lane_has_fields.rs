#[derive(Clone, Copy)]
pub enum Protocol {
    Lead,
    Serve,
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
        Serve,
    }
}

pub fn main() {}
