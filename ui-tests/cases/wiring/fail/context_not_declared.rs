//~ `model` on lane `Lead` uses `context`, but this module has no `#[context]` alias

pub struct Host {
    pub model: u8,
    pub hooks: Option<u8>,
}

#[lane_types::lane_matrix]
mod turn {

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

fn main() {
    let host = Host {
        model: 1,
        hooks: None,
    };
    let _ = turn::lanes::Lead::builder(&host).resume_own().build();
}
