//~ E0533
//~ this variant of `Protocol` has fields
// Fix: declare a lanes enum with no fields, and turn yours into it with one `match`.

#[derive(Clone, Copy)]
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
        Serve,
    }
}

fn main() {}
