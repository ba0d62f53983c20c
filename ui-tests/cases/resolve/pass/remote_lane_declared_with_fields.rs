pub enum Protocol {
    Lead,
    Serve(u16),
}

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[resume(Own)]
        Serve,
    }
}

pub fn main() {}
