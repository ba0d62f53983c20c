//! A declaration with flags, values, parents and an opening for outsiders.

/// Whether a tool call asks first. It has no `Default`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Approval {
    /// It does.
    Ask,
    /// It does not.
    Never,
}

/// A set of tools, with a bit for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tools(pub u8);

impl Tools {
    /// Only the first tool.
    pub const READ_ONLY: Self = Self(0b001);

    /// The tools that are in both.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The agent's lanes.
#[lane_types::lane_matrix(
    external = "embedders bring lanes of their own",
    fixtures(feature = "fixtures")
)]
#[expect(missing_docs, reason = "the names say it all")]
pub mod turn {
    use super::{Approval, Tools};

    #[capabilities]
    #[derive(Clone)]
    pub struct Capabilities<'a> {
        #[capability(power, replaceable, mutable)]
        pub steering: Option<&'a str>,
        #[capability(power)]
        pub web: bool,
        #[capability(neutral)]
        pub approval: Approval,
        #[capability(neutral, mutable)]
        pub model: &'a str,
        #[capability(narrow = Tools::intersection)]
        pub tools: Tools,
        #[capability(restriction, narrow = Ord::min)]
        pub budget: Option<u64>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(steering, tools)]
        #[bound(approval, model, from = "the person's settings")]
        #[conditional(web, budget, when = "the settings ask for it")]
        Lead,

        #[parents(Lead, Helper, max_depth = 2)]
        #[resume(Parent)]
        #[inherited(steering, web, approval)]
        #[inherited(model, overridable = "a role may name its own")]
        #[inherited(tools, budget, narrowed = "a role gets what it needs and no more")]
        Helper,

        #[parents(Lead, plugins)]
        #[resume(Parent, declined(reason = "its findings are its whole result"))]
        #[fixed(approval = Approval::Never, tools = Tools::READ_ONLY, reason = "it only reads")]
        #[inherited(model)]
        #[declined(
            steering,
            web,
            budget,
            reason = "it judges the change and nothing else"
        )]
        #[escapes(budget, reason = "a review that stops halfway is worse than none")]
        #[escapes(tools, reason = "it must read the files that its lead was kept from")]
        Review,

        #[resume(Own, continues(Lead))]
        #[bound(model, tools)]
        #[fixed(approval = Approval::Never, web = true, budget = 10 * 100, reason = "it runs unattended")]
        #[declined(steering, reason = "nobody is typing")]
        #[escapes(web, reason = "it cannot ask the person to turn it on")]
        Background,
    }
}

/// A lead with the first three tools, on the model `large`.
pub fn lead(web: bool, budget: Option<u64>) -> turn::Assembly<'static> {
    turn::lanes::Lead::builder()
        .steering("the terminal")
        .maybe_web(web)
        .approval(Approval::Ask)
        .model("large")
        .tools(Tools(0b111))
        .maybe_budget(budget)
        .resume_own()
        .build()
}

/// A helper that asks for nothing of its own.
pub fn helper<'a>(
    parent: &turn::Held<'a>,
) -> Result<turn::Assembly<'a>, lane_types::ForkError<turn::Lane>> {
    let builder = turn::lanes::Helper::builder(parent)?;
    Ok(builder
        .maybe_tools(None)
        .maybe_budget(None)
        .resume_parent()
        .build())
}
