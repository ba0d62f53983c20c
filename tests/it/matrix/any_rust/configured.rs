//! `cfg` and `cfg_attr`, on and off. `test` is on here.

use lane_types::Posture;

#[lane_types::lane_matrix]
mod turn {
    #[cfg(not(test))]
    #[capabilities]
    pub(super) struct Capabilities {
        pub(super) other: Option<Missing>,
    }

    #[cfg(test)]
    #[cfg_attr(test, capabilities)]
    pub(super) struct Capabilities<#[cfg(not(test))] Unused> {
        pub(super) first: Option<u8>,
        #[cfg(not(test))]
        pub(super) off: Option<Missing>,
        #[cfg(test)]
        #[cfg_attr(test, cfg_attr(all(test, test), capability(exclusive, requires(off))))]
        #[cfg_attr(not(test), capability(sync_only))]
        pub(super) on: Option<u8>,
        #[cfg(not(test))]
        pub(super) either: Option<Missing>,
        #[cfg(test)]
        pub(super) either: Option<u8>,
    }

    #[resume]
    pub(super) enum Durability {
        #[cfg(not(test))]
        Parent(Missing),
        Own(#[cfg(not(test))] Missing, #[cfg(test)] u8),
    }

    #[cfg(test)]
    const WHY: &str = "on";
    #[cfg(not(test))]
    const WHY: &str = "off";

    #[lanes]
    #[cfg_attr(test, derive(Debug))]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(first, off, on, either)]
        First,

        #[cfg(not(test))]
        #[resume(Parent)]
        Off,

        #[cfg(test)]
        #[resume(Own)]
        #[declined(off, reason = "only this one")]
        #[cfg_attr(test, declined(first, on, either, reason = WHY))]
        #[cfg_attr(not(test), bound(first, on, either))]
        Last,
    }
}

struct Host;

impl turn::Resolve for Host {
    type Error = ();

    fn first(self) -> Result<turn::Ready<turn::lanes::First>, ()> {
        Ok(turn::lanes::First::builder()
            .first(1)
            .on(2)
            .either(3)
            .resume_own(0)
            .ready())
    }

    fn last(self) -> Result<turn::Ready<turn::lanes::Last>, ()> {
        Ok(turn::lanes::Last::builder().resume_own(0).ready())
    }
}

#[test]
fn the_table_describes_the_live_items() {
    assert_eq!(turn::Lane::ALL.map(turn::Lane::name), ["first", "last"]);
    assert_eq!(turn::MATRIX.posture("first", "off"), None);
    assert_eq!(
        turn::MATRIX.posture("last", "either"),
        Some(&Posture::Declined { reason: "on" })
    );
    let on = turn::MATRIX.capability("on").unwrap();
    assert!(on.exclusive && !on.sync_only && on.requires.is_empty());
}

#[test]
fn so_do_the_builders_and_resolve() {
    let names = turn::Lane::ALL.map(|lane| turn::resolve(Host, lane).unwrap().names());
    assert_eq!(names, [vec!["first", "on", "either"], vec![]]);
}
