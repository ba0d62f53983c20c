//! Where a declaration stands, and what stands in it.

use lane_types::Posture;

pub(crate) type Budget = u32;

macro_rules! declare {
    (
        $vis:vis $module:ident, $(#[$field_meta:meta])* $field:ident: $ty:ty, $whole:ty,
        $(#[$lane_meta:meta])* $lane:ident, $reason:literal, $why:expr, $item:item
    ) => {
        #[lane_types::lane_matrix]
        $vis mod $module {
            $item

            #[capabilities]
            $vis struct Capabilities {
                $(#[$field_meta])*
                $vis $field: Option<$ty>,
                $vis whole: $whole,
                $vis budget: Option<$crate::matrix::any_rust::surroundings::Budget>,
            }

            const WHY: &str = $why;

            #[lanes]
            $vis enum Lane {
                $(#[$lane_meta])*
                #[bound($field)]
                #[conditional(whole, when = $reason)]
                #[declined(budget, reason = WHY)]
                $lane,
            }
        }
    };
}

declare!(
    pub(crate) written,
    /// From a fragment.
    #[cfg(test)]
    #[capability(exclusive)]
    gate: &'static (dyn Fn() -> u8 + Sync), Option<u8>,
    #[resume(Own)]
    Lead, "at times", "it is free",
    pub(crate) fn passes_through() -> u8 { 7 }
);

#[test]
fn a_declaration_may_be_written_by_macro_rules() {
    let builder = written::lanes::Lead::builder().gate(&written::passes_through);
    assert_eq!(builder.whole(1).resume_own().build().gate.unwrap()(), 7);
    let gate = written::MATRIX.capability("gate").unwrap();
    assert_eq!((gate.docs, gate.exclusive), ("From a fragment.", true));
    assert_eq!(
        written::MATRIX.posture("lead", "budget"),
        Some(&Posture::Declined {
            reason: "it is free"
        })
    );
}

#[test]
fn a_declaration_may_stand_in_a_function_among_any_items() {
    #[lane_types::lane_matrix]
    mod turn {
        //! Inner docs.
        #![allow(clippy::unused_self)]

        macro_rules! seven {
            () => {
                7
            };
        }

        pub(super) const DEFAULT: Limit<{ 1 + 1 }> = Limit { steps: seven!() };

        #[lanes]
        pub(super) enum Lane {
            #[resume(Own)]
            #[bound(limit)]
            Lead,
        }

        pub(super) struct Limit<const N: usize> {
            pub(super) steps: u8,
        }

        impl Capabilities {
            pub(super) const fn steps(&self) -> u8 {
                if let Some(limit) = &self.limit {
                    limit.steps
                } else {
                    0
                }
            }
        }

        #[capabilities]
        pub(super) struct Capabilities {
            limit: Option<Limit<2>>,
        }
    }

    let lead = turn::lanes::Lead::builder()
        .limit(turn::DEFAULT)
        .resume_own()
        .build();
    assert_eq!(lead.steps(), 7);
}

#[lane_types::lane_matrix]
mod with_other_derives {
    #[capabilities]
    pub(super) struct Capabilities {}

    /// `clap` has an attribute, `value`, and it is one that we must not read.
    #[lanes]
    #[derive(clap::ValueEnum)]
    pub(super) enum Lane {
        #[resume(Own)]
        #[value(name = "main")]
        Lead,
    }
}

#[test]
fn another_derives_attributes_pass_through() {
    use with_other_derives::{Lane, lanes::Lead};

    assert_eq!(
        <Lane as clap::ValueEnum>::from_str("main", false),
        Ok(Lane::Lead)
    );
    assert!(Lead::builder().resume_own().build().names().is_empty());
}
