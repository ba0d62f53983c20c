//~ lane `Lead` gets `model` from `shared = …`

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
        #[capability(shared = context.model)]
        pub model: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,
    }
}

fn main() {
    let host = Host {
        model: 1,
        hooks: None,
    };
    let _ = turn::lanes::Lead::builder(&host)
        .model(2)
        .resume_own()
        .build();
}
