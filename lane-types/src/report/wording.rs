//! What each cell, authority and option is called. Every format takes its words from here.

use std::collections::BTreeSet;
use std::{format, prelude::rust_2024::*};

use super::phrase::{Phrase, Subject, list, quote, words};
use super::{Cell, Column, Origin, Row, Slot, Snapshot};
use crate::ResumeAuthority;

pub(super) const CHECKED_AT_LOAD: &str = "checked at load, not by the compiler";

/// An entry of the legend. Those that hold a capability come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Bound,
    Conditional,
    Inherited,
    Narrowed,
    Granted,
    Withheld,
    Declined,
    Deferred,
    Defaulted,
}

impl Kind {
    /// The five postures, and whichever other kinds the grid has.
    pub(super) fn legend(snapshot: &Snapshot) -> BTreeSet<Self> {
        use Kind::{Bound, Conditional, Declined, Deferred, Inherited};
        let cells = snapshot.lanes().iter().flat_map(|row| &row.cells);
        let mut kinds = BTreeSet::from([Bound, Conditional, Inherited, Declined, Deferred]);
        kinds.extend(cells.map(Cell::kind));
        kinds
    }

    /// What stands for it in a grid. Declined is a dash so that what a lane holds stands out.
    pub(super) fn mark(self) -> &'static str {
        self.terms().0
    }

    pub(super) fn word(self) -> &'static str {
        self.terms().1
    }

    pub(super) fn meaning(self) -> &'static str {
        self.terms().2
    }

    /// The kind that it is a variety of, or itself.
    pub(super) fn posture(self) -> Self {
        match self {
            Self::Narrowed => Self::Inherited,
            kind => kind,
        }
    }

    fn terms(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Bound => ("B", "bound", "always held"),
            Self::Conditional => ("C", "conditional", "held at times"),
            Self::Inherited => ("I", "inherited", "held if the parent holds it"),
            Self::Narrowed => ("i", "inherited in part", "less than the parent holds"),
            Self::Granted => ("G", "granted", "requested and granted"),
            Self::Withheld => ("W", "withheld", "requested but not granted"),
            Self::Declined => ("-", "declined", "left out on purpose"),
            Self::Deferred => ("X", "deferred", "owed, and not built yet"),
            Self::Defaulted => ("?", "defaulted", "not in the manifest, so not held"),
        }
    }
}

impl Cell {
    pub(super) fn kind(&self) -> Kind {
        match self {
            Self::Bound => Kind::Bound,
            Self::Conditional { .. } => Kind::Conditional,
            Self::Inherited { narrowed: None } => Kind::Inherited,
            Self::Inherited { narrowed: Some(_) } => Kind::Narrowed,
            Self::Declined { .. } => Kind::Declined,
            Self::Deferred { .. } => Kind::Deferred,
            Self::Granted => Kind::Granted,
            Self::Withheld { .. } => Kind::Withheld,
            Self::Defaulted => Kind::Defaulted,
        }
    }

    /// The condition or reason, where the cell has one.
    pub(super) fn why(&self) -> Option<Phrase<'_>> {
        match self {
            Self::Bound | Self::Granted | Self::Defaulted => None,
            Self::Conditional { when } => Some(words("when ").quote(when)),
            Self::Inherited { narrowed } => narrowed.as_deref().map(quote),
            Self::Declined { reason } => Some(quote(reason)),
            Self::Deferred { issue, waiting_on } => {
                let issue = Phrase::default().issue(issue);
                Some(issue.words(", ").then(waiting(waiting_on)))
            }
            Self::Withheld { by, reason } => {
                Some(words("refused by ").quote(by).words(": ").quote(reason))
            }
        }
    }

    /// The posture with its reason: "declined (nobody listens)".
    pub(super) fn describe(&self) -> Phrase<'_> {
        let word = words(self.kind().word());
        match self.why() {
            Some(why) => word.words(" (").then(why).words(")"),
            None => word,
        }
    }
}

pub(super) fn waiting(waiting_on: &str) -> Phrase<'_> {
    words("waiting on ").quote(waiting_on)
}

/// Names a cell or a resume handle: "lead × gate".
pub(super) fn place<'a>(lane: &'a str, slot: Slot<'a>) -> Phrase<'a> {
    let lane = Phrase::default().name(Subject::Lane(lane)).words(" × ");
    match slot {
        Slot::ResumeHandle => lane.words("resume handle"),
        Slot::Capability(name) => lane.name(Subject::Capability(name)),
    }
}

pub(super) fn authority_meaning(authority: ResumeAuthority) -> &'static str {
    match authority {
        ResumeAuthority::Own => "it resumes itself",
        ResumeAuthority::Parent => "its parent reports on it",
        ResumeAuthority::Redispatch => "a supervisor runs it again",
    }
}

impl Row {
    /// What follows the lane's name in a grid.
    pub(super) fn tag(&self) -> &'static str {
        if self.is_plugin() { " (plugin)" } else { "" }
    }

    /// The resume handle, if the lane does not simply have it.
    pub(super) fn unusual_handle(&self) -> Option<&Cell> {
        self.handle.as_ref().filter(|cell| **cell != Cell::Bound)
    }

    /// The authority in a grid, with the mark of an unusual handle: "parent X".
    pub(super) fn resume_label(&self) -> String {
        match self.unusual_handle() {
            Some(handle) => format!("{} {}", self.authority, handle.kind().mark()),
            None => self.authority.to_string(),
        }
    }

    /// The authority and the handle, in full.
    pub(super) fn resume(&self) -> Phrase<'_> {
        let meaning = authority_meaning(self.authority);
        let authority = words(format!("Resume authority: {} ({meaning}).", self.authority));
        match self.unusual_handle() {
            Some(handle) => {
                let handle = words(" Its handle is ").then(handle.describe());
                authority.then(handle).words(".")
            }
            None => authority,
        }
    }
}

impl Origin {
    pub(super) fn describe(&self) -> Phrase<'_> {
        match self {
            Self::Builtin => words("builtin"),
            Self::Retired(reason) => words("retired (").quote(reason).words(")"),
            Self::Plugin(plugin) => {
                let plugin = words("from the plugin ").quote(plugin);
                plugin.words(", ").words(CHECKED_AT_LOAD)
            }
        }
    }
}

impl Column {
    /// The options, as the declaration names them.
    pub(super) fn options(&self) -> Phrase<'_> {
        let mut options = words("participation ").words(self.participation.name());
        if !self.requires.is_empty() {
            let required = self.requires.iter().map(|name| Subject::Capability(name));
            options = options.words("; requires ").then(list(required));
        }
        if self.exclusive {
            options = options.words("; exclusive");
        }
        if self.sync_only {
            options = options.words("; sync_only");
        }
        options
    }
}

impl Snapshot {
    /// "7 lanes × 12 capabilities, 2 deferrals".
    pub(super) fn summary(&self) -> String {
        format!(
            "{} × {}, {}",
            count(self.live_lanes().count(), "lane", "lanes"),
            count(self.capabilities().len(), "capability", "capabilities"),
            count(self.deferrals().count(), "deferral", "deferrals"),
        )
    }

    /// What a plugin lane requested, beside what it was granted.
    pub(super) fn grant<'a>(&'a self, row: &'a Row) -> Phrase<'a> {
        let requested = list(self.requested(row).map(Subject::Capability));
        let granted = list(self.granted(row).map(Subject::Capability));
        let requested = words("Requested: ").then(requested);
        requested.words(". Granted: ").then(granted).words(".")
    }

    /// What a grid's legend says besides its marks.
    pub(super) fn legend_notes(&self) -> Vec<String> {
        let authorities =
            ResumeAuthority::ALL.map(|it| format!("{it} ({})", authority_meaning(it)));
        let mut notes = std::vec![format!("Resume: {}.", authorities.join(", "))];
        if self.live_lanes().any(|row| row.unusual_handle().is_some()) {
            notes.push("A mark after the authority is the posture of its handle.".into());
        }
        if self.live_lanes().any(Row::is_plugin) {
            notes.push(format!("Plugin lanes are {CHECKED_AT_LOAD}."));
        }
        notes
    }
}

pub(super) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
