//! Flags, values, parents and hosts, among generics, raw names, `cfg` and awkward expressions.

use std::collections::BTreeMap;
use std::fmt::Display;

use lane_types::{Kind, Posture};

/// It has no `Default`, `Clone` or `Debug`.
struct Opaque(u8);

trait Limit: Ord + Clone {
    const LEAST: Self;
}

impl Limit for u8 {
    const LEAST: Self = 0;
}

#[lane_types::lane_matrix(external = OUTSIDERS)]
mod generic {
    use super::{BTreeMap, Display, Opaque};

    const OUTSIDERS: &str = "embedders";
    /// The names of our own parameters and locals.
    const fn parent(asked: u8, draft: u8) -> u8 {
        asked + draft
    }

    #[capabilities]
    pub(super) struct Capabilities<'a, 'm, T: super::Limit, S: ?Sized = str, const N: usize = 2>
    where
        S: Display,
    {
        #[capability(narrow = <T as Ord>::min)]
        pub(super) r#type: T,
        #[capability(mutable, neutral)]
        pub(super) shown: &'a S,
        #[capability(power, mutable, replaceable)]
        pub(super) _marker: Option<&'m [T; N]>,
        #[capability(neutral)]
        pub(super) opaque: Opaque,
        pub(super) reason: BTreeMap<u8, u8>,
        #[capability(narrow = |a, _| a)]
        pub(super) pick: fn(u8, u8) -> u8,
        #[capability(restriction)]
        pub(super) r#ref: core::primitive::bool,
        #[capability(neutral)]
        pub(super) outer: Vec<Self>,
    }

    #[lanes]
    pub(super) enum Lane {
        #[lane(host = r#async)]
        #[resume(Own)]
        #[bound(r#type, shown, _marker, opaque)]
        #[fixed(
            reason = BTreeMap::<u8, u8>::from([(1, 2), (3, 4)]),
            pick = |a, b| parent(a, b),
            r#ref = true,
            outer = if N < 1 || 2 > N { unreachable!() } else { Vec::new() },
            reason = "commas, all of them"
        )]
        r#Match,

        #[lane(host = core)]
        #[parents(r#Match, Child, max_depth = 3)]
        #[resume(Parent)]
        #[inherited(r#type, pick, narrowed = "less")]
        #[inherited(shown, _marker, reason, r#ref)]
        #[fixed(opaque = Opaque(9), outer = vec![], reason = "they are not `Clone`")]
        Child,

        #[lane(host = core)]
        #[resume(Own)]
        #[fixed(r#type = <T as super::Limit>::LEAST, opaque = Opaque(0), reason = "least")]
        #[bound(shown, reason, pick, outer)]
        #[declined(_marker, r#ref, reason = "none")]
        Least,
    }
}

struct Host<'a>(&'a str);

impl<'a> generic::hosts::r#async::Resolve<'a, 'static, u8, str, 2> for Host<'a> {
    type Error = ();

    fn r#match(self) -> Result<generic::Ready<'a, 'static, u8, str, 2, generic::lanes::Match>, ()> {
        let builder = generic::lanes::Match::builder()
            .r#type(5)
            .shown(self.0)
            ._marker(&[1, 2]);
        Ok(builder.opaque(Opaque(1)).resume_own().ready())
    }
}

#[test]
fn values_may_be_generic_borrowed_or_have_no_traits() {
    let text = String::from("local");
    let mut root = generic::hosts::r#async::resolve(Host(&text), generic::Lane::Match).unwrap();
    *root.mutable().shown = &text[1..];
    let child = generic::lanes::Child::builder(&root)
        .unwrap()
        .r#type(7)
        .pick(|_, _| 0);
    let child = child.resume_parent().build();
    assert_eq!(
        (child.r#type, child.shown, child.opaque.0, root.opaque.0),
        (5, "ocal", 9, 1)
    );
    assert_eq!(
        (child.reason[&3], (child.pick)(1, 2), child.outer.len()),
        (4, 3, 0)
    );
    assert_eq!(child.names(), ["_marker", "ref"]);

    let fixture: generic::Fixture<'_, '_, u8> = generic::fixture(generic::Lane::Least);
    let fixture = fixture
        .shown("")
        .reason(BTreeMap::new())
        .pick(Ord::max)
        .outer(vec![]);
    assert_eq!(fixture.build().r#type, 0);
}

#[test]
fn an_expression_keeps_its_commas() {
    let text = |capability| match generic::MATRIX.posture("match", capability) {
        Some(Posture::Fixed {
            value,
            reason: "commas, all of them",
        }) => *value,
        other => panic!("{other:?}"),
    };
    assert_eq!(text("reason"), "BTreeMap::<u8, u8>::from([(1, 2), (3, 4)])");
    assert_eq!(text("pick"), "|a, b| parent(a, b)");
    assert_eq!(
        text("outer"),
        "if N < 1 || 2 > N { unreachable!() } else { Vec::new() }"
    );
    assert_eq!(generic::MATRIX.capability("ref").unwrap().kind, Kind::Flag);
}

#[lane_types::lane_matrix(async_resolve)]
mod nested {
    #[capabilities]
    pub(super) struct Capabilities<'a, 'b, T> {
        pub(super) lines: Option<&'a [&'b str]>,
        pub(super) pair: Option<(&'a str, T)>,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(lines, pair)]
        Lead,
    }
}

/// It needs `'b: 'a`, and no `T: 'a`.
impl<'a, 'b, T> nested::Resolve<'a, 'b, T> for (&'a [&'b str], T) {
    type Error = ();

    async fn lead(self) -> Result<nested::Ready<'a, 'b, T, nested::lanes::Lead>, ()> {
        Ok(nested::lanes::Lead::builder()
            .lines(self.0)
            .pair(("", self.1))
            .resume_own()
            .ready())
    }
}

#[tokio::test]
async fn an_async_site_may_have_nested_borrows() {
    let lead = nested::resolve((&["one"][..], 1), nested::Lane::Lead)
        .await
        .unwrap();
    assert_eq!((lead.lines, lead.pair), (Some(&["one"][..]), Some(("", 1))));
}

#[lane_types::lane_matrix]
mod configured {
    const ONLY_FOR_OFF: &str = "a text that nothing else uses";

    #[capabilities]
    pub(super) struct Capabilities {
        #[cfg_attr(test, capability(power))]
        pub(super) web: bool,
        #[cfg(not(test))]
        #[capability(narrow = missing)]
        pub(super) off: Missing,
        #[capability(neutral)]
        pub(super) mode: u8,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own, continues(Off))]
        #[bound(web)]
        #[fixed(off = Missing, mode = 1, reason = "it is")]
        Lead,

        #[cfg(not(test))]
        #[resume(Own)]
        Off,

        // Only `Off` lacks `web`, so only it makes the escape needed.
        #[parents(Lead, Off)]
        #[resume(Parent)]
        #[bound(web)]
        #[cfg_attr(test, fixed(off = Missing, mode = 2, reason = "it is"))]
        #[escapes(web, reason = "it always looks things up")]
        #[escapes(off, reason = ONLY_FOR_OFF)]
        Child,
    }
}

#[test]
fn what_cfg_switches_off_is_passed_over() {
    let lead = configured::lanes::Lead::builder()
        .web()
        .resume_own()
        .build();
    let child = configured::lanes::Child::builder(&lead)
        .unwrap()
        .web()
        .resume_parent()
        .build();
    assert_eq!((lead.mode, child.mode), (1, 2));
    let parents = configured::MATRIX.lane("child").unwrap().parents.as_ref();
    assert_eq!(parents.unwrap().lanes(), ["lead"]);
}

/// It was the author's name before it was ours.
struct Fixture(u8);

#[lane_types::lane_matrix]
mod with_its_own_names {
    use super::*;

    pub(super) struct Mutable;

    #[capabilities]
    pub(super) struct Capabilities {
        #[capability(mutable)]
        pub(super) state: (Fixture, Mutable),
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(state)]
        Lead,
    }
}

#[test]
fn fixture_and_mutable_give_way_to_the_authors_names() {
    use with_its_own_names::{Fixture_, Lane, Mutable, Mutable_, fixture};

    let fixture: Fixture_ = fixture(Lane::Lead).state((Fixture(1), Mutable));
    let mut lead = fixture.build();
    let Mutable_ { state } = lead.mutable();
    state.0.0 += 1;
    assert_eq!(lead.state.0.0, 2);
}
