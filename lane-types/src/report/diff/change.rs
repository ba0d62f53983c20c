//! One difference between two matrices: how much it matters, and how it reads.

use std::{cmp::Ordering, format, string::String};

use crate::report::Slot;
use crate::report::phrase::{Phrase, words};
use crate::report::wording::place;
use crate::{Capability, Cell, Lane, Origin, Posture, Presence, ResumeAuthority};

/// One difference between two matrices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change<'a> {
    /// A cell or a resume handle differs.
    ///
    /// Each cell of an added lane or capability is one of these, and so is each cell that held
    /// something on a lane or capability that is now removed or retired.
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
    /// A lane was retired or brought back, or comes from elsewhere.
    Origin {
        /// The lane's name.
        lane: &'a str,
        /// Where it came from.
        old: &'a Origin<String>,
        /// Where it comes from.
        new: &'a Origin<String>,
    },
    /// A capability has other options.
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

/// A heading of the diff, in the order in which a reviewer should meet them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Lost,
    Deferred,
    Weakened,
    Shape,
    Authority,
    Gained,
    Decided,
    Other,
}

impl Group {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Lost => "Lost capabilities",
            Self::Deferred => "New deferrals",
            Self::Weakened => "Held less than before",
            Self::Shape => "Lanes and capabilities",
            Self::Authority => "Resume authorities",
            Self::Gained => "Gained",
            Self::Decided => "New cells",
            Self::Other => "Other changes",
        }
    }

    fn of_cell(old: Option<&Cell<String>>, new: Option<&Cell<String>>) -> Self {
        let hold = |cell: Option<&Cell<String>>| {
            let is_whole = |it: &Cell<String>| !matches!(it.posture, Posture::Narrowed { .. });
            cell.map_or((Presence::Never, true), |it| (it.presence, is_whole(it)))
        };
        let deferred = |cell: Option<&Cell<String>>| {
            cell.is_some_and(|it| matches!(it.posture, Posture::Deferred { .. }))
        };
        match hold(new).cmp(&hold(old)) {
            Ordering::Less if hold(new).0 == Presence::Never => Self::Lost,
            Ordering::Less => Self::Weakened,
            _ if deferred(new) && !deferred(old) => Self::Deferred,
            _ if old.is_none() => Self::Decided,
            Ordering::Greater => Self::Gained,
            Ordering::Equal => Self::Other,
        }
    }
}

impl<'a> Change<'a> {
    pub(super) fn group(&self) -> Group {
        match *self {
            Self::Cell { old, new, .. } => Group::of_cell(old, new),
            Self::LaneAdded(_)
            | Self::LaneRemoved(_)
            | Self::CapabilityAdded(_)
            | Self::CapabilityRemoved(_)
            | Self::Origin { .. } => Group::Shape,
            Self::Authority { .. } => Group::Authority,
            Self::Options { .. }
            | Self::LaneDocs(_)
            | Self::CapabilityDocs(_)
            | Self::LaneOrder
            | Self::CapabilityOrder => Group::Other,
        }
    }

    pub(super) fn describe(&self) -> Phrase<'a> {
        let lane = |name| words("lane ").quote(name).words(": ");
        let capability = |name| words("capability ").quote(name).words(": ");
        let arrow = |old: Phrase<'a>, new| old.words(" → ").then(new);
        match *self {
            Self::Cell {
                lane,
                slot,
                old,
                new,
            } => {
                let new = new.map_or_else(|| words("gone"), Cell::describe);
                let change = match old {
                    Some(old) => arrow(old.describe(), new),
                    None => new,
                };
                place(lane, slot).words(": ").then(change)
            }
            Self::LaneAdded(row) => lane(&row.name)
                .words(format!("added, with resume authority {}; ", row.authority))
                .then(row.origin.describe()),
            Self::LaneRemoved(row) => lane(&row.name).words("removed"),
            Self::CapabilityAdded(column) => {
                let added = capability(&column.name).words("added, with ");
                added.then(column.options())
            }
            Self::CapabilityRemoved(column) => capability(&column.name).words("removed"),
            Self::Authority {
                lane: name,
                old,
                new,
            } => lane(name).then(arrow(words(old.name()), words(new.name()))),
            Self::Origin {
                lane: name,
                old,
                new,
            } => lane(name).then(arrow(old.describe(), new.describe())),
            Self::Options { old, new } => {
                capability(&new.name).then(arrow(old.options(), new.options()))
            }
            Self::LaneDocs(name) => lane(name).words("docs changed"),
            Self::CapabilityDocs(name) => capability(name).words("docs changed"),
            Self::LaneOrder => words("the lanes are in another order"),
            Self::CapabilityOrder => words("the capabilities are in another order"),
        }
    }
}
