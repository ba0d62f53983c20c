//! How a cell reads. Every format takes a posture's mark and words from here.

use std::collections::BTreeSet;

use super::Snapshot;
use super::rich_text::{RichText, quote, words};
use crate::{Capability, Cell, Kind, Lane, Posture, Presence};

/// An entry of the legend. Those that hold a capability sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    rank: u8,
    /// What stands for it in a grid. Declined is a dash so that what a lane holds stands out.
    pub(super) mark: &'static str,
    pub(super) word: &'static str,
    pub(super) meaning: &'static str,
}

impl Label {
    const BOUND: Self = Self::new(0, "B", "bound", "always held");
    const CONDITIONAL: Self = Self::new(1, "C", "conditional", "sometimes held");
    const INHERITED: Self = Self::new(3, "I", "inherited", "held if the parent holds it");
    const DECLINED: Self = Self::new(9, "-", "declined", "left out on purpose");
    pub(super) const DEFERRED: Self = Self::new(10, "X", "deferred", "owed, and not built yet");
    /// No posture: it follows one's mark.
    pub(super) const ESCAPE: Self = Self::new(12, "!", "escape", "the lane may exceed its parent");

    pub(super) const fn new(
        rank: u8,
        mark: &'static str,
        word: &'static str,
        meaning: &'static str,
    ) -> Self {
        Self {
            rank,
            mark,
            word,
            meaning,
        }
    }

    fn of(posture: &Posture<String>) -> Self {
        let new = Self::new;
        match posture {
            Posture::Bound => Self::BOUND,
            Posture::Conditional { .. } => Self::CONDITIONAL,
            Posture::Fixed { .. } => new(2, "F", "fixed", "set by the declaration"),
            Posture::Inherited => Self::INHERITED,
            Posture::Narrowed { .. } => new(4, "i", "narrowed", "depends on both parent and site"),
            Posture::Overridable { .. } => {
                new(5, "O", "overridable", "the site's, or else the parent's")
            }
            Posture::Shared => new(5, "S", "shared", "the same on every lane"),
            Posture::Granted => new(6, "G", "granted", "requested and granted"),
            Posture::Kept => new(7, "K", "kept", "held as the host offers it"),
            Posture::Withheld { .. } => new(8, "W", "withheld", "requested but not granted"),
            Posture::Declined { .. } => Self::DECLINED,
            Posture::Deferred { .. } => Self::DEFERRED,
            Posture::Defaulted => new(11, "?", "defaulted", "not in the manifest, so not held"),
        }
    }

    /// The five usual postures, and whichever other marks the grid has.
    pub(super) fn legend(snapshot: &Snapshot) -> BTreeSet<Self> {
        let usual = [
            Self::BOUND,
            Self::CONDITIONAL,
            Self::INHERITED,
            Self::DECLINED,
            Self::DEFERRED,
        ];
        let mut labels = BTreeSet::from(usual);
        for cell in snapshot.lanes().iter().flat_map(Lane::cells) {
            labels.insert(cell.label());
            labels.extend(cell.escape.as_ref().map(|_| Self::ESCAPE));
        }
        labels
    }
}

impl Cell<String> {
    pub(super) fn label(&self) -> Label {
        Label::of(&self.posture)
    }

    /// What follows the posture's mark in a grid.
    pub(super) fn escape_mark(&self) -> &'static str {
        self.escape.as_ref().map_or("", |_| Label::ESCAPE.mark)
    }

    /// The posture with all that the declaration says of it: "declined (nobody listens)".
    pub(super) fn describe(&self) -> RichText<'_> {
        let word = words(self.label().word);
        match RichText::join("; ", self.why().into_iter().chain(self.escape_note())) {
            Some(why) => word.words(" (").then(why).words(")"),
            None => word,
        }
    }

    /// What the declaration says of the cell, and what follows from that for `capability`.
    pub(super) fn explain(&self, capability: &Capability<String>) -> Option<RichText<'_>> {
        let narrowing = matches!(self.posture, Posture::Narrowed { .. }).then(|| {
            words(match capability.narrow {
                Some(_) => "the tighter of the parent's and the site's",
                None => "the site's own if the parent has one, with no comparison of the two",
            })
        });
        let is_open = self.posture.inherits() && capability.kind != Kind::Value;
        let presence = is_open.then(|| words(how_often(self.presence)).words(" held"));
        let parts = [self.why(), narrowing, presence, self.escape_note()];
        RichText::join("; ", parts.into_iter().flatten())
    }

    fn why(&self) -> Option<RichText<'_>> {
        match &self.posture {
            Posture::Bound => self.from.as_ref().map(|from| words("from ").quote(from)),
            Posture::Kept if self.presence != Presence::Always => {
                Some(words("held if the host offers it"))
            }
            Posture::Shared
            | Posture::Inherited
            | Posture::Granted
            | Posture::Defaulted
            | Posture::Kept => None,
            Posture::Conditional { when } => Some(words("when ").quote(when)),
            Posture::Fixed { value, reason } => Some(
                RichText::default()
                    .code(value)
                    .words(", because ")
                    .quote(reason),
            ),
            Posture::Narrowed { reason }
            | Posture::Overridable { reason }
            | Posture::Declined { reason } => Some(quote(reason)),
            Posture::Deferred { issue, waiting_on } => {
                let issue = RichText::default().issue(issue);
                Some(issue.words(", ").then(waiting(waiting_on)))
            }
            Posture::Withheld { by, reason } => {
                Some(words("refused by ").quote(by).words(": ").quote(reason))
            }
        }
    }

    fn escape_note(&self) -> Option<RichText<'_>> {
        let reason = self.escape.as_ref()?;
        Some(words("may exceed its parent: ").quote(reason))
    }
}

pub(super) fn waiting(waiting_on: &str) -> RichText<'_> {
    words("waiting on ").quote(waiting_on)
}

pub(super) fn how_often(presence: Presence) -> &'static str {
    match presence {
        Presence::Always => "always",
        Presence::Sometimes => "sometimes",
        Presence::Never => "never",
    }
}
