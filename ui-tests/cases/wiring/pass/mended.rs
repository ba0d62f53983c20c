//! Each failing case of this folder, with its mistake mended.

mod context_not_declared {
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
            #[fixed(model = context.model, reason = "the person chose it")]
            Lead,
        }
    }

    pub fn site() {
        let host = Host {
            model: 1,
            hooks: None,
        };
        let _ = turn::lanes::Lead::builder(&host).resume_own().build();
    }
}

mod context_is_not_copy {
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
            #[fixed(model = context.model, reason = "the person chose it")]
            Lead,
        }
    }
}

mod context_on_a_struct {

    #[lane_types::lane_matrix]
    mod turn {
        pub struct Host;
        #[context]
        pub type Context<'a> = &'a Host;

        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,
        }
    }
}

mod context_has_no_such_field {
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
            #[fixed(model = context.model, reason = "the person chose it")]
            Lead,
        }
    }
}

mod parent_on_a_root {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(neutral)]
            pub depth: u32,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(depth)]
            Lead,

            #[parents(Lead)]
            #[resume(Own)]
            #[fixed(depth = parent.depth + 1, reason = "it is one below")]
            Fork,
        }
    }
}

mod parent_on_a_detached_child {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            pub model: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(model)]
            Lead,

            #[parents(Lead)]
            #[detached(reason = "a tool starts it on another thread")]
            #[resume(Parent)]
            #[bound(model)]
            Delegate,
        }
    }
}

mod parent_in_a_shared_field {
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
}

mod lane_names_a_shared_field {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(shared)]
            pub model: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,
        }
    }
}

mod shared_and_exclusive {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(shared)]
            pub inbox: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,
        }
    }
}

mod shared_field_never_set {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(shared)]
            pub proxy: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,
        }
    }

    pub fn site() {
        let _ = turn::lanes::Lead::builder()
            .maybe_proxy(None)
            .resume_own()
            .build();
    }
}

mod shared_expression_set {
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

    pub fn site() {
        let host = Host {
            model: 1,
            hooks: None,
        };
        let _ = turn::lanes::Lead::builder(&host).resume_own().build();
    }
}

mod shared_field_is_not_clone {

    #[lane_types::lane_matrix]
    mod turn {
        #[derive(Clone)]
        pub struct Client;

        #[capabilities]
        pub struct Capabilities {
            #[capability(shared)]
            pub client: Client,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[parents(Lead)]
            #[resume(Parent)]
            Fork,

            #[parents(Lead)]
            #[resume(Parent)]
            Review,
        }
    }
}

mod computed_cell_set {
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

    pub fn site() {
        let host = Host {
            model: 1,
            hooks: None,
        };
        let _ = turn::lanes::Lead::builder(&host).resume_own().build();
    }
}

mod max_depth_of_the_wrong_type {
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

            #[parents(Lead, max_depth = context.model.into())]
            #[resume(Parent)]
            Fork,
        }
    }
}

mod external_skips_a_shared_field {

    #[lane_types::lane_matrix(external = "embedders")]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(shared = None)]
            pub proxy: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,
        }
    }

    pub fn site() {
        let _ = turn::external("acme".parse().unwrap())
            .maybe_proxy(None)
            .resume_own()
            .build();
    }
}

mod expression_on_a_bound_cell {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            pub model: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(model)]
            Lead,
        }
    }
}

mod context_lifetime_has_another_name {
    pub struct Host {
        pub client: String,
        pub hooks: Option<String>,
    }

    #[lane_types::lane_matrix]
    mod turn {
        #[context]
        pub type Context<'a> = &'a super::Host;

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

    pub fn site() {
        let host = Host {
            client: "main".into(),
            hooks: None,
        };
        let _ = turn::lanes::Lead::builder(&host).resume_own().build();
    }
}

mod context_lends_nothing_and_keeps_its_own_lifetime {
    pub struct Host {
        pub client: &'static str,
        pub defaults: &'static (String, Option<String>),
    }

    #[lane_types::lane_matrix]
    mod turn {
        #[context]
        pub type Context<'c> = &'c super::Host;

        #[capabilities]
        pub struct Capabilities<'a> {
            pub client: &'a str,
            pub model: &'a str,
            pub hooks: Option<&'a str>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[fixed(client = context.client, model = &context.defaults.0, reason = "the defaults")]
            #[conditional(hooks = context.defaults.1.as_deref(), when = "the defaults have hooks")]
            Lead,
        }
    }
}

pub fn main() {
    external_skips_a_shared_field::site();
    computed_cell_set::site();
    shared_expression_set::site();
    shared_field_never_set::site();
    context_not_declared::site();
    context_lifetime_has_another_name::site();
}
