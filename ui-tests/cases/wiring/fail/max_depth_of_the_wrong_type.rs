//~ E0308
// Fix: give it a `u32`.

pub struct Host {
    pub model: u8,
    pub hooks: Option<u8>,
}

#[lane_types::lane_matrix]
mod turn {
    #[context]
    pub type Context<'a> = &'a super::Host;

    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[parents(Lead, max_depth = context.model)]
        #[resume(Parent)]
        Fork,
    }
}

fn main() {}
