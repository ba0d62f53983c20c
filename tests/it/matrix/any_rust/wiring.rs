//! Contexts, shared fields and expressions, in the corners of the language.

use std::sync::Arc;

trait Settings {
    fn limit(&self) -> u32;
}

impl Settings for u32 {
    fn limit(&self) -> u32 {
        *self
    }
}

/// The context has parameters that the struct lacks, and the struct has a bound on `Self`.
#[lane_types::lane_matrix]
mod generic {
    use super::{Arc, Settings};

    #[context]
    pub(super) type Context<'c, 'a, S: Settings + ?Sized, T> = (&'c S, &'a T);

    #[capabilities]
    pub(super) struct Capabilities<'a, T>
    where
        Self: Send,
    {
        #[capability(shared = context.1)]
        pub(super) r#ref: &'a T,
        #[capability(shared = Arc::new(context.0.limit()))]
        pub(super) limit: Arc<u32>,
        #[capability(shared)]
        pub(super) owned: Option<T>,
        #[capability(neutral)]
        pub(super) when: Option<u32>,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[conditional(when = context.0.limit().checked_sub(1), when = "there is room")]
        Lead,

        #[parents(Lead, max_depth = context.0.limit().min(*parent.limit))]
        #[resume(Parent)]
        #[conditional(when = parent.when.map(|parent| parent + 1), when = "its parent has one")]
        Child,
    }
}

#[test]
fn a_context_may_have_parameters_of_its_own() {
    let text = String::from("text");
    let lead = {
        let settings: Box<dyn Settings> = Box::new(4);
        let builder = generic::lanes::Lead::builder((&*settings, &text));
        builder.owned("own".into()).resume_own().build()
    };
    let builder = generic::lanes::Child::builder((&1, &text), &lead).unwrap();
    let child = builder.resume_parent().build();
    assert_eq!((child.r#ref.as_str(), *child.limit), ("text", 4));
    assert_eq!((child.owned.as_deref(), child.when), (Some("own"), Some(4)));
}

macro_rules! declare {
    ($name:ident, $model:expr) => {
        #[lane_types::lane_matrix]
        mod $name {
            #[context]
            pub(super) type Context = u8;

            #[capabilities]
            pub(super) struct Capabilities {
                #[capability(shared = format!("{context:02}"))]
                pub(super) label: String,
                pub(super) model: u8,
                #[cfg(not(test))]
                pub(super) off: u8,
            }

            #[lanes]
            pub(super) enum Lane {
                #[resume(Own)]
                #[fixed(model = $model * 2, off = context, reason = "it is")]
                Lead,
            }
        }
    };
}

declare!(written, context + 1);

#[test]
fn a_macro_and_its_caller_may_both_name_the_context() {
    let lead = written::lanes::Lead::builder(3).resume_own().build();
    assert_eq!((lead.label.as_str(), lead.model), ("03", 8));
}

/// With no `#[context]`, and on a root, both words are the author's own.
#[lane_types::lane_matrix]
mod own_words {
    mod context {
        pub(super) const FIRST: u8 = 1;
    }

    const fn parent() -> u8 {
        2
    }

    #[capabilities]
    pub(super) struct Capabilities {
        pub(super) context: u8,
        pub(super) parent: Option<u8>,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[fixed(context = context::FIRST + parent(), reason = "it is")]
        #[conditional(parent = Some(4_u8).map(|context| context.pow(2)), when = "always")]
        Lead,
    }
}

#[lane_types::lane_matrix]
mod orphaned {
    #[capabilities]
    pub(super) struct Capabilities {}

    #[lanes]
    pub(super) enum Lane {
        #[cfg(not(test))]
        #[resume(Own)]
        Lead,

        #[parents(Lead)]
        #[detached(reason = "a tool starts it")]
        #[resume(Parent)]
        Delegate,
    }
}

#[test]
fn a_detached_child_whose_parents_are_switched_off_claims_no_comparison() {
    assert_eq!(orphaned::MATRIX.lane("delegate").unwrap().parents, None);
    assert_eq!(
        orphaned::lanes::Delegate::builder()
            .resume_parent()
            .build()
            .depth(),
        0
    );
}

#[test]
fn context_and_parent_are_not_reserved() {
    let lead = own_words::lanes::Lead::builder().resume_own().build();
    assert_eq!((lead.context, lead.parent), (3, Some(16)));
}
