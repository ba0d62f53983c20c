//~ `hooks` on lane `Lead` borrows from the context for `'a`, but `Context` calls its lifetime `'c`

pub struct Host {
    pub client: String,
    pub hooks: Option<String>,
}

#[lane_types::lane_matrix]
mod turn {
    #[context]
    pub type Context<'c> = &'c super::Host;

    #[capabilities]
    pub struct Capabilities<'a> {
        pub client: &'a str,
        pub hooks: Option<&'a str>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[fixed(client = context.client.trim(), reason = "there is only one")]
        #[conditional(hooks = context.hooks.as_deref(), when = "the workspace has hooks")]
        Lead,

        #[resume(Own)]
        #[fixed(client = &context.client, reason = "there is only one")]
        #[declined(hooks, reason = "it has no workspace")]
        Worker,
    }
}

fn main() {
    let host = Host {
        client: "main".into(),
        hooks: None,
    };
    let _ = turn::lanes::Lead::builder(&host).resume_own().build();
}
