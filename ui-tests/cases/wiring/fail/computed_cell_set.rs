//~ lane `Lead` gets `hooks` from `context.hooks`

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
        pub hooks: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[conditional(hooks = context.hooks, when = "the workspace has hooks")]
        Lead,
    }
}

fn main() {
    let host = Host {
        model: 1,
        hooks: None,
    };
    let _ = turn::lanes::Lead::builder(&host)
        .hooks(2)
        .resume_own()
        .build();
}
