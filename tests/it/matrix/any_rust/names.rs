//! Identifiers that are raw, not ASCII, or the same as words of ours or of the prelude.

use lane_types::Posture;

#[lane_types::lane_matrix]
mod awkward {
    #[capabilities]
    pub(super) struct Capabilities {
        pub(super) r#type: Option<u8>,
        pub(super) größe: Option<u8>,
        pub(super) reason: Option<u8>,
        pub(super) self_: Option<u8>,
        pub(super) lane: Option<u8>,
        pub(super) resume: Option<u8>,
        pub(super) u8: Option<u8>,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(r#type, größe, reason, self_, lane, resume, u8)]
        Match,
        #[resume(Own)]
        #[declined(r#type, größe, reason, self_, lane, resume, u8, reason = "none")]
        Error,
        #[resume(Own)]
        #[declined(r#type, größe, reason, self_, lane, resume, u8, reason = "none")]
        Resolve,
        #[resume(Own)]
        #[declined(r#type, größe, reason, self_, lane, resume, u8, reason = "none")]
        Super,
        #[resume(Parent)]
        #[inherited(r#type, größe, reason, self_, lane, resume, u8)]
        ÜberFork,
        #[resume(Own)]
        #[retired(reason = "named like the type of `FromStr`")]
        Err,
    }
}

struct Host;

impl awkward::Resolve for Host {
    type Error = ();

    fn r#match(self) -> Result<awkward::Ready<awkward::lanes::Match>, ()> {
        let builder = awkward::lanes::Match::builder()
            .r#type(1)
            .größe(2)
            .reason(3)
            .self_(4);
        Ok(builder.lane(5).resume(6).u8(7).resume_own().ready())
    }

    fn error(self) -> Result<awkward::Ready<awkward::lanes::Error>, ()> {
        Err(())
    }

    fn resolve(self) -> Result<awkward::Ready<awkward::lanes::Resolve>, ()> {
        Err(())
    }

    fn super_(self) -> Result<awkward::Ready<awkward::lanes::Super>, ()> {
        Err(())
    }
}

#[test]
fn awkward_names_work_in_the_builder_the_door_and_the_table() {
    let lead = awkward::resolve(Host, awkward::Lane::Match).unwrap();
    let fork = awkward::lanes::ÜberFork::builder(&lead)
        .resume_parent()
        .build();
    assert_eq!(
        fork.names(),
        ["type", "größe", "reason", "self_", "lane", "resume", "u8"]
    );
    assert_eq!(
        (fork.r#type, fork.lane, fork.resume),
        (Some(1), Some(5), Some(6))
    );
    assert_eq!(
        awkward::MATRIX.posture("über_fork", "type"),
        Some(&Posture::Inherited)
    );
    assert_eq!(
        awkward::MATRIX.posture("error", "reason"),
        Some(&Posture::Declined { reason: "none" })
    );
}

mod outside {
    pub(super) mod capability {
        pub(crate) type Gate = u8;
    }
    pub(super) type LaneBuilder = u16;
}

#[lane_types::lane_matrix]
#[expect(
    dead_code,
    non_camel_case_types,
    non_upper_case_globals,
    reason = "they only shadow"
)]
mod shadowing {
    use super::outside::*;

    struct Option;
    struct Some;
    struct None;
    struct Result;
    struct Ok;
    struct Err;
    struct PhantomData;
    struct Key;
    struct usize;
    struct bool;
    struct str;
    trait Sized {}
    trait Clone {}
    mod core {}
    mod std {}
    mod lane_types {}
    mod diagnostic {}
    const value: u8 = 0;
    const lane: u8 = 0;
    const parent: u8 = 0;

    #[capabilities]
    pub(super) struct Capabilities {
        pub(super) gate: ::core::option::Option<capability::Gate>,
        #[capability(power, replaceable)]
        pub(super) builder: ::std::option::Option<LaneBuilder>,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        #[declined(builder, reason = "none")]
        Option,

        #[resume(Parent)]
        #[inherited(gate)]
        #[inherited(builder, narrowed = "less")]
        None,
    }
}

#[test]
fn the_module_may_shadow_the_prelude_and_our_own_names() {
    let lead = shadowing::lanes::Option::builder()
        .gate(1)
        .resume_own()
        .build();
    let fork = shadowing::lanes::None::builder(&lead)
        .builder(2)
        .resume_parent()
        .build();
    assert_eq!((fork.gate, fork.builder), (Some(1), None));
    assert_eq!("none".parse(), Ok(shadowing::Lane::None));
}
