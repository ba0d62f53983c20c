//~ E0609
// Fix: mend the expression, as you would anywhere else.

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
        pub model: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[fixed(model = context.modle, reason = "the person chose it")]
        Lead,
    }
}

fn main() {}
