// One declaration, and its use, for every setting in `tests/crates/settings.rs`. It names nothing from
// the prelude and keeps to the syntax of edition 2018.

/// A port.
pub trait Gate {}

/// A public matrix.
///
/// Its table comes before this paragraph.
#[::renamed::lane_matrix(crate = ::renamed)]
pub mod turn {
    /// Its slots.
    #[capabilities]
    pub struct Capabilities<'a> {
        /// Pauses the turn. See [`Lane`].
        #[capability(restriction)]
        pub gate: ::core::option::Option<&'a dyn super::Gate>,
        /// A slot that a lint would rather see passed another way.
        #[capability(power, replaceable)]
        pub limit: ::core::option::Option<&'a u8>,
        /// One that only some lanes get.
        #[cfg(not(target_os = "none"))]
        #[capability(neutral)]
        pub inbox: ::core::option::Option<[u8; 512]>,
    }

    /// Its handles.
    #[resume]
    pub enum Durability {
        /// A resume point.
        Own(u8),
        /// A frame.
        Parent,
    }

    /// Its lanes.
    #[lanes]
    pub enum Lane {
        /// The `lead`, with a [link](Capabilities).
        #[resume(Own)]
        #[bound(gate)]
        #[conditional(
            limit,
            when = "{a} \"b\" | [c]\n\n<script>alert(1)</script> `d https://e.f"
        )]
        #[deferred(inbox, issue = "#12", waiting_on = "*stars* & <b>")]
        Lead,

        /// Its child.
        #[resume(Parent)]
        #[inherited(gate)]
        #[inherited(limit, narrowed = "it gets less")]
        #[declined(inbox, reason = "\u{202e}nobody writes to it")]
        Fork,

        /// Retired.
        #[resume(Own)]
        #[retired(reason = "it moved")]
        Batch,
    }
}

/// Assembles the lead.
#[must_use]
pub fn lead(gate: &dyn Gate) -> turn::Assembly<'_> {
    turn::lanes::Lead::builder()
        .gate(gate)
        .limit(&3)
        .resume_own(1)
        .build()
}

#[::renamed::lane_matrix(crate = ::renamed, witnesses)]
mod private {
    #[capabilities]
    pub(crate) struct Capabilities {
        pub(crate) used: ::core::option::Option<u8>,
        pub(crate) unused: ::core::option::Option<u8>,
    }

    #[resume]
    pub(crate) enum Durability {
        Own,
        Redispatch(u8),
    }

    const WHY: &str = "nothing needs it";

    #[lanes]
    pub(crate) enum Lane {
        #[resume(Own)]
        #[bound(used)]
        #[declined(unused, reason = WHY)]
        Used,

        #[resume(Redispatch)]
        #[bound(used, unused)]
        Unused,
    }
}

/// Uses one lane of the private matrix.
#[must_use]
pub fn used() -> ::core::option::Option<u8> {
    private::lanes::Used::builder()
        .used(1)
        .resume_own()
        .build()
        .used
}

/// Its old entries warn only where they are used, which the last function expects.
pub mod aging {
    /// A matrix with old entries.
    #[::renamed::lane_matrix(crate = ::renamed)]
    pub mod turn {
        /// Its slots.
        #[capabilities]
        pub struct Capabilities {
            /// An old one.
            #[deprecated = "use a gate"]
            pub pause: ::core::option::Option<u8>,
        }

        /// Its lanes.
        #[lanes]
        pub enum Lane {
            /// A current one.
            #[resume(Own)]
            #[bound(pause)]
            Lead,

            /// An old one.
            #[deprecated]
            #[resume(Parent)]
            #[inherited(pause)]
            Fork,
        }
    }

    /// Uses both.
    pub fn use_them() {
        #[expect(deprecated)]
        let lead = turn::lanes::Lead::builder().pause(1);
        #[expect(deprecated)]
        let _fork = turn::lanes::Fork::builder(&lead.resume_own().build());
    }
}

/// A handle with its lane in its type.
pub struct Log<L>(::core::marker::PhantomData<L>);

impl<L> ::renamed::EraseLane for Log<L> {
    type Erased = Log<::renamed::AnyLane>;

    fn erase_lane(self) -> Self::Erased {
        Log(::core::marker::PhantomData)
    }
}

/// A host.
pub struct Host {
    /// Its client.
    pub client: u8,
    /// Its budget.
    pub budget: ::core::option::Option<u32>,
}

/// A matrix with flags, values, parents, hosts and an opening.
#[::renamed::lane_matrix(crate = ::renamed, async_resolve, external = "<i>embedders</i>")]
pub mod agent {
    /// What its expressions read.
    #[context]
    pub type Context<'a> = &'a super::Host;

    /// Its fields.
    #[capabilities]
    pub struct Capabilities<'a> {
        /// A shared value.
        #[capability(shared = context.client)]
        pub client: u8,
        /// A power.
        #[capability(power)]
        pub web: bool,
        /// A value that the loop changes.
        #[capability(neutral, mutable)]
        pub model: &'a str,
        /// A value that narrows.
        #[capability(narrow = ::core::cmp::Ord::min, mutable)]
        pub effort: u8,
        /// A restriction.
        #[capability(restriction, narrow = ::core::cmp::Ord::min)]
        pub budget: ::core::option::Option<u32>,
    }

    /// Its handles.
    #[resume]
    pub type Resume<L> = super::Log<L>;

    /// Its lanes.
    #[lanes]
    pub enum Lane {
        /// The lead.
        #[lane(host = cli)]
        #[resume(Own)]
        #[bound(model, from = "the settings")]
        #[fixed(web = true, effort = 1 | 2, reason = "it is")]
        #[conditional(budget = context.budget, when = "there is one")]
        Lead,

        /// Its child.
        #[lane(host = library)]
        #[parents(Lead, Helper, max_depth = 2)]
        #[resume(Parent)]
        #[inherited(web, effort, narrowed = "it gets less")]
        #[inherited(model, overridable = "it may choose")]
        #[declined(budget, reason = "it is short")]
        #[escapes(budget, reason = "it must finish")]
        Helper,

        /// A child that is given less.
        #[lane(host = library)]
        #[parents(Lead, max_depth = context.budget.unwrap_or(1))]
        #[resume(Parent)]
        #[inherited(web, model, budget)]
        #[fixed(effort = parent.effort / 2, reason = "it is quick")]
        Scout,

        /// A child on another thread.
        #[lane(host = cli)]
        #[parents(Lead)]
        #[detached(reason = "a tool starts it")]
        #[resume(Parent)]
        #[bound(model, effort, budget)]
        #[deferred(web, waiting_on = "a proxy")]
        Delegate,
    }
}

#[cfg(test)]
::renamed::require_witnesses!(private);

#[cfg(test)]
mod tests {
    use super::private::{self, Lane};

    #[::renamed::witness(private, Used(used, resume), Unused(used, unused, resume))]
    #[::core::prelude::v1::test]
    fn a_unit_test_is_a_witness_and_has_the_fixture() {
        let [used, unused] = [
            private::fixture(Lane::Used).used(1).resume_own().build(),
            private::fixture(Lane::Unused)
                .used(1)
                .unused(2)
                .resume_own()
                .build(),
        ];
        ::core::assert!(used.names() == ["used"] && unused.names() == ["used", "unused"]);
        ::core::assert!(used.resume().is_some() && unused.resume().is_some());
    }
}
