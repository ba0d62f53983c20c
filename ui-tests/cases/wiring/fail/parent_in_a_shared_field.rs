//~ the shared capability `model` uses `parent`, but its expression is only for lanes that take no parent

pub struct Host {
    pub model: u8,
    pub hooks: Option<u8>,
}

#[lane_types::lane_matrix]
mod turn {
    #[context]
    pub type Context<'a> = &'a super::Host;

    #[capabilities]
    pub struct Capabilities {
        #[capability(shared = parent.model)]
        pub model: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,
    }
}

fn main() {}
