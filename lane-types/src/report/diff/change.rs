//! One difference between two matrices, and how it reads.

use crate::report::Slot;
use crate::report::rich_text::{RichText, Subject, list, quote, words};
use crate::report::wording::{detachment, place, starters};
use crate::{Capability, Cell, Lane, Origin, Parents, ResumeAuthority};

/// One difference between two matrices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change<'a> {
    /// A cell or a resume handle differs.
    ///
    /// When a lane or a capability is added, each of its cells is such a change. When one is removed
    /// or retired, each of its cells that held something is.
    Cell {
        /// The lane's name.
        lane: &'a str,
        /// The capability, or the resume handle.
        slot: Slot<'a>,
        /// What was decided, if the cell was there.
        old: Option<&'a Cell<String>>,
        /// What is decided, if the cell is still there.
        new: Option<&'a Cell<String>>,
    },
    /// This lane is new.
    LaneAdded(&'a Lane<String>),
    /// This lane is gone.
    LaneRemoved(&'a Lane<String>),
    /// This capability is new.
    CapabilityAdded(&'a Capability<String>),
    /// This capability is gone.
    CapabilityRemoved(&'a Capability<String>),
    /// A lane has another resume authority.
    Authority {
        /// The lane's name.
        lane: &'a str,
        /// The authority that it had.
        old: ResumeAuthority,
        /// The authority that it has.
        new: ResumeAuthority,
    },
    /// A lane was retired or brought back, or it moved to, from or between plugins.
    Origin {
        /// The lane's name.
        lane: &'a str,
        /// Where it came from.
        old: &'a Origin<String>,
        /// Where it comes from.
        new: &'a Origin<String>,
    },
    /// A lane has other parents, or another `max_depth`.
    Parents {
        /// The lane's name.
        lane: &'a str,
        /// What the declaration said.
        old: Option<&'a Parents<String>>,
        /// What it says.
        new: Option<&'a Parents<String>>,
    },
    /// A lane became detached or stopped being so, or is detached for another reason.
    Detached {
        /// The lane's name.
        lane: &'a str,
        /// The reason that the declaration gave.
        old: Option<&'a str>,
        /// The reason that it gives.
        new: Option<&'a str>,
    },
    /// The lane of this name was a child, and now starts by itself.
    NoLongerChild(&'a str),
    /// Another binary assembles a lane.
    Host {
        /// The lane's name.
        lane: &'a str,
        /// What the declaration said.
        old: Option<&'a str>,
        /// What it says.
        new: Option<&'a str>,
    },
    /// The list of lanes that a lane `continues` has changed.
    Continues {
        /// The lane's name.
        lane: &'a str,
        /// What the declaration said.
        old: &'a [String],
        /// What it says.
        new: &'a [String],
    },
    /// The matrix was opened or closed to external lanes, or is open for another reason.
    External {
        /// What the declaration said.
        old: Option<&'a str>,
        /// What it says.
        new: Option<&'a str>,
    },
    /// A capability has another kind or other options.
    Options {
        /// The capability as it was.
        old: &'a Capability<String>,
        /// The capability as it is.
        new: &'a Capability<String>,
    },
    /// The lane of this name has another doc comment.
    LaneDocs(&'a str),
    /// The capability of this name has another doc comment.
    CapabilityDocs(&'a str),
    /// The lanes that both matrices have are in another order.
    LaneOrder,
    /// The capabilities that both matrices have are in another order.
    CapabilityOrder,
}

impl<'a> Change<'a> {
    pub(super) fn describe(&self) -> RichText<'a> {
        let about_lane = |name| words("lane ").quote(name).words(": ");
        let about_capability = |name| words("capability ").quote(name).words(": ");
        match *self {
            Self::Cell {
                lane,
                slot,
                old,
                new,
            } => place(lane, slot).words(": ").then(describe_cell(old, new)),
            Self::LaneAdded(row) => {
                let added = words(format!("added, with resume authority {}", row.authority));
                let parts = [added, row.origin.describe()]
                    .into_iter()
                    .chain(row.options());
                about_lane(&row.name).then(RichText::join("; ", parts).unwrap_or_default())
            }
            Self::LaneRemoved(row) => about_lane(&row.name).words("removed"),
            Self::CapabilityAdded(capability) => about_capability(&capability.name)
                .words("added, as a ")
                .then(capability.options()),
            Self::CapabilityRemoved(capability) => {
                about_capability(&capability.name).words("removed")
            }
            Self::Authority { lane, old, new } => {
                about_lane(lane).then(arrow(old, new, |authority| words(authority.name())))
            }
            Self::Origin { lane, old, new } => {
                about_lane(lane).then(arrow(old, new, Origin::describe))
            }
            Self::Parents { lane, old, new } => {
                about_lane(lane).then(arrow(old, new, describe_parents))
            }
            Self::Detached { lane, old, new } => {
                about_lane(lane).then(arrow(old, new, describe_detached))
            }
            Self::NoLongerChild(lane) => about_lane(lane).words("no longer a child"),
            Self::Host { lane, old, new } => {
                let hosts = arrow(old, new, describe_host);
                about_lane(lane).words("host ").then(hosts)
            }
            Self::Continues { lane, old, new } => {
                let lanes = arrow(old, new, describe_lanes);
                about_lane(lane).words("continues ").then(lanes)
            }
            Self::External { old, new } => {
                words("external lanes: ").then(arrow(old, new, describe_external))
            }
            Self::Options { old, new } => {
                about_capability(&new.name).then(arrow(old, new, Capability::options))
            }
            Self::LaneDocs(name) => about_lane(name).words("docs changed"),
            Self::CapabilityDocs(name) => about_capability(name).words("docs changed"),
            Self::LaneOrder => words("the lanes are in another order"),
            Self::CapabilityOrder => words("the capabilities are in another order"),
        }
    }
}

pub(super) fn describe_cell<'a>(
    old: Option<&'a Cell<String>>,
    new: Option<&'a Cell<String>>,
) -> RichText<'a> {
    let describe =
        |cell: Option<&'a Cell<String>>| cell.map_or_else(|| words("gone"), Cell::describe);
    match (old, new) {
        (None, _) => describe(new),
        // Only a change in the parents sets these two apart.
        (Some(old), Some(new))
            if old.posture == new.posture && old.how_often() != new.how_often() =>
        {
            arrow(old, new, |cell| {
                cell.describe().words(", ").words(cell.how_often())
            })
        }
        _ => arrow(old, new, describe),
    }
}

fn describe_parents(parents: Option<&Parents<String>>) -> RichText<'_> {
    parents.map_or_else(|| words("no list of parents"), starters)
}

fn describe_detached(reason: Option<&str>) -> RichText<'_> {
    reason.map_or_else(|| words("not detached"), detachment)
}

fn describe_host(host: Option<&str>) -> RichText<'_> {
    host.map_or_else(|| words("none"), quote)
}

fn describe_lanes(lanes: &[String]) -> RichText<'_> {
    list(lanes.iter().map(|lane| Subject::Lane(lane)))
}

fn describe_external(reason: Option<&str>) -> RichText<'_> {
    match reason {
        Some(reason) => words("allowed (").quote(reason).words(")"),
        None => words("not allowed"),
    }
}

/// "old → new".
fn arrow<'a, T>(old: T, new: T, describe: impl Fn(T) -> RichText<'a>) -> RichText<'a> {
    describe(old).words(" → ").then(describe(new))
}
