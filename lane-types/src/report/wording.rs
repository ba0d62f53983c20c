//! What each cell, authority and option is called. Every format takes its words from here.

use std::collections::BTreeSet;
use std::{format, prelude::rust_2024::*};

use super::phrase::{Phrase, Subject, list, quote, words};
use super::{Slot, Snapshot};
use crate::{Capability, Cell, Lane, Origin, Posture, ResumeAuthority};

pub(super) const CHECKED_AT_LOAD: &str = "checked at load, not by the compiler";

/// How a posture is shown: an entry of the legend. Those that hold a capability sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    rank: u8,
    /// What stands for it in a grid. Declined is a dash so that what a lane holds stands out.
    pub(super) mark: &'static str,
    pub(super) word: &'static str,
    pub(super) meaning: &'static str,
}

impl Label {
    pub(super) fn of<T>(posture: &Posture<T>) -> Self {
        let (rank, mark, word, meaning) = match posture {
            Posture::Bound => (0, "B", "bound", "always held"),
            Posture::Conditional { .. } => (1, "C", "conditional", "held at times"),
            Posture::Fixed { .. } => (2, "F", "fixed", "set by the declaration"),
            Posture::Inherited => (3, "I", "inherited", "held if the parent holds it"),
            Posture::Narrowed { .. } => (4, "i", "inherited in part", "less than the parent holds"),
            Posture::Overridable { .. } => (
                5,
                "O",
                "overridable",
                "the parent's, unless the site gives another",
            ),
            Posture::Granted => (6, "G", "granted", "requested and granted"),
            Posture::Kept => (7, "K", "kept", "as the host offers it"),
            Posture::Withheld { .. } => (8, "W", "withheld", "requested but not granted"),
            Posture::Declined { .. } => (9, "-", "declined", "left out on purpose"),
            Posture::Deferred { .. } => (10, "X", "deferred", "owed, and not built yet"),
            Posture::Defaulted => (11, "?", "defaulted", "not in the manifest, so not held"),
        };
        Self {
            rank,
            mark,
            word,
            meaning,
        }
    }

    /// The five postures, and whichever others the grid has.
    pub(super) fn legend(snapshot: &Snapshot) -> BTreeSet<Self> {
        let usual = [
            Posture::Bound,
            Posture::Conditional { when: () },
            Posture::Inherited,
            Posture::Declined { reason: () },
            Posture::Deferred {
                issue: (),
                waiting_on: (),
            },
        ];
        let postures = snapshot.lanes().iter().flat_map(Lane::postures);
        usual
            .iter()
            .map(Self::of)
            .chain(postures.map(Self::of))
            .collect()
    }

    /// Its class on the page.
    pub(super) fn class(self) -> &'static str {
        self.word.split(' ').next().unwrap_or_default()
    }
}

impl Cell<String> {
    pub(super) fn label(&self) -> Label {
        Label::of(&self.posture)
    }

    /// The condition or reason, where the cell has one.
    pub(super) fn why(&self) -> Option<Phrase<'_>> {
        match &self.posture {
            Posture::Bound
            | Posture::Inherited
            | Posture::Granted
            | Posture::Defaulted
            | Posture::Kept => None,
            Posture::Conditional { when } => Some(words("when ").quote(when)),
            Posture::Fixed { value, reason } => Some(quote(value).words(": ").quote(reason)),
            Posture::Narrowed { reason }
            | Posture::Overridable { reason }
            | Posture::Declined { reason } => Some(quote(reason)),
            Posture::Deferred { issue, waiting_on } => {
                let issue = Phrase::default().issue(issue);
                Some(issue.words(", ").then(waiting(waiting_on)))
            }
            Posture::Withheld { by, reason } => {
                Some(words("refused by ").quote(by).words(": ").quote(reason))
            }
        }
    }

    /// The posture with its reason: "declined (nobody listens)".
    pub(super) fn describe(&self) -> Phrase<'_> {
        let word = words(self.label().word);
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

impl Lane<String> {
    /// What follows the lane's name in a grid.
    pub(super) fn tag(&self) -> &'static str {
        if self.is_plugin() { " (plugin)" } else { "" }
    }

    /// The resume handle, if the lane does not simply have it.
    pub(super) fn unusual_handle(&self) -> Option<&Cell<String>> {
        self.handle
            .as_ref()
            .filter(|cell| cell.posture != Posture::Bound)
    }

    /// The authority in a grid, with the mark of an unusual handle: "parent X".
    pub(super) fn resume_label(&self) -> String {
        match self.unusual_handle() {
            Some(handle) => format!("{} {}", self.authority, handle.label().mark),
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

impl Origin<String> {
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

impl Capability<String> {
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
    pub(super) fn grant<'a>(&'a self, row: &'a Lane<String>) -> Phrase<'a> {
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
        if self.live_lanes().any(Lane::is_plugin) {
            notes.push(format!("Plugin lanes are {CHECKED_AT_LOAD}."));
        }
        notes
    }
}

pub(super) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
