//~ the context, `Host`, is not `Copy`

pub struct Host {
    pub model: u8,
    pub hooks: Option<u8>,
}

#[lane_types::lane_matrix]
mod turn {
    #[context]
    pub type Context = super::Host;

    #[capabilities]
    pub struct Capabilities {
        pub model: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[fixed(model = context.model, reason = "the person chose it")]
        Lead,
    }
}

fn main() {}
