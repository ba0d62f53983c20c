//! What a narrowed cell holds, for each kind of field, each parent and each site.

use turn::lanes::{Child, Free, Root};

/// It is not `Clone`.
#[derive(Debug, PartialEq)]
struct Port(u8);

/// Shows which argument was which.
fn digits(parent: u8, asked: u8) -> u8 {
    parent * 10 + asked
}

#[lane_types::lane_matrix]
mod turn {
    use super::{Port, digits};

    #[capabilities]
    pub(super) struct Capabilities {
        #[capability(power, narrow = digits)]
        pub(super) power: Option<u8>,
        #[capability(power, replaceable)]
        pub(super) port: Option<Port>,
        #[capability(restriction, narrow = digits)]
        pub(super) sandbox: Option<u8>,
        #[capability(narrow = digits)]
        pub(super) value: u8,
        #[capability(power)]
        pub(super) web: bool,
        #[capability(restriction)]
        pub(super) read_only: bool,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[conditional(power, port, sandbox, web, read_only, when = "the test says so")]
        #[bound(value)]
        Root,

        #[resume(Parent)]
        #[inherited(power, port, sandbox, value, web, read_only, narrowed = "it asks")]
        Child,

        #[resume(Parent)]
        #[inherited(power, sandbox, value, overridable = "it may have its own")]
        #[conditional(port, web, read_only, when = "the test says so")]
        #[escapes(power, port, sandbox, value, web, read_only, reason = "it is free")]
        Free,
    }
}

/// Gives every cell of a builder the same answer.
macro_rules! answering {
    ($builder:expr, $answer:expr) => {
        $builder
            .maybe_power($answer)
            .maybe_port($answer.map(Port))
            .maybe_sandbox($answer)
            .maybe_web($answer.is_some())
            .maybe_read_only($answer.is_some())
    };
}

fn root(has: Option<u8>) -> turn::Assembly {
    answering!(Root::builder(), has)
        .value(1)
        .resume_own()
        .build()
}

/// A child for each of: neither has it, only the site, only the parent, and both.
fn children() -> [turn::Assembly; 4] {
    let cases = [
        (None, None),
        (None, Some(2)),
        (Some(1), None),
        (Some(1), Some(2)),
    ];
    cases.map(|(parent, asked)| {
        let builder = answering!(Child::builder(&root(parent)), asked);
        builder.maybe_value(asked).resume_parent().build()
    })
}

#[test]
fn a_power_is_held_only_where_both_have_it() {
    assert_eq!(children().map(|it| it.power), [None, None, None, Some(12)]);
    assert_eq!(children().map(|it| it.web), [false, false, false, true]);
}

#[test]
fn a_power_without_narrow_is_the_sites_own() {
    let port = |it: turn::Assembly| it.into_parts().0.into_inner().port;
    assert_eq!(children().map(port), [None, None, None, Some(Port(2))]);
}

#[test]
fn a_restriction_is_held_where_either_has_it() {
    assert_eq!(
        children().map(|it| it.sandbox),
        [None, Some(2), Some(1), Some(12)]
    );
    assert_eq!(children().map(|it| it.read_only), [false, true, true, true]);
}

#[test]
fn a_value_is_narrowed_or_stays_the_parents() {
    assert_eq!(children().map(|it| it.value), [1, 12, 1, 12]);
}

#[test]
fn the_plain_setters_narrow_too() {
    let builder = Child::builder(&root(Some(1)))
        .power(2)
        .port(Port(2))
        .sandbox(3)
        .value(4);
    let child = builder.web().read_only().resume_parent().build();
    assert_eq!(
        (child.power, child.sandbox, child.value),
        (Some(12), Some(13), 14)
    );
    assert_eq!(
        child.names(),
        ["power", "port", "sandbox", "web", "read_only"]
    );
}

#[test]
fn another_lane_on_the_same_fields_is_not_narrowed() {
    for parent in [None, Some(1)] {
        let builder = answering!(Free::builder(&root(parent)), Some(2));
        let free = builder.value(2).resume_parent().build();
        assert_eq!(
            (free.power, free.sandbox, free.value),
            (Some(2), Some(2), 2)
        );
        assert_eq!(free.names().len(), 5);
    }
}
