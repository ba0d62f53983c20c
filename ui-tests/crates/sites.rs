// Sites whose builders pass through memory that the optimiser cannot see into.

use std::hint::black_box;

#[renamed::lane_matrix(crate = renamed)]
pub mod turn {
    #[capabilities]
    pub struct Capabilities<'a> {
        pub instructions: String,
        #[capability(narrow = Ord::min)]
        pub effort: std::num::NonZeroU8,
        pub model: &'a str,
        #[capability(restriction, narrow = Ord::min)]
        pub budget: Option<u32>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(instructions, effort, model, budget)]
        Lead,

        #[parents(Lead, max_depth = 1)]
        #[resume(Parent)]
        #[fixed(instructions = String::new(), reason = "its task says it all")]
        #[inherited(effort, budget, narrowed = "it gets less")]
        #[inherited(model, overridable = "it may choose")]
        Helper,
    }
}

#[inline(never)]
pub fn lead(instructions: String, effort: std::num::NonZeroU8, model: &str) -> turn::Assembly<'_> {
    let builder = turn::lanes::Lead::builder()
        .instructions(instructions)
        .effort(effort)
        .model(model);
    black_box(builder).budget(1).resume_own().build()
}

#[inline(never)]
pub fn helper<'a>(parent: &turn::Held<'a>, model: Option<&'a str>) -> Option<turn::Assembly<'a>> {
    let builder = black_box(turn::lanes::Helper::builder(parent).ok()?).maybe_model(model);
    Some(
        black_box(builder.maybe_effort(None).budget(2))
            .resume_parent()
            .build(),
    )
}
