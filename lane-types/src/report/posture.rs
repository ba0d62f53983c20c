//! How a cell reads. Every format takes a posture's mark and words from here.

use std::collections::BTreeSet;

use super::Snapshot;
use super::rich_text::{RichText, quote, words};
use crate::{Capability, Cell, Effect, Kind, Posture, Presence};

/// An entry of the legend. Those that hold a capability sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    /// Its place in the legend. It is the first field, so the derived order goes by it.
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
    // These three are no postures: each follows a posture's mark.
    const NARROW: Self = Self::new(
        12,
        "n",
        "through-narrow",
        "what the lane supplies is narrowed by its parent's",
    );
    const OUTSIDE: Self = Self::new(
        13,
        "p",
        "outside",
        "held only below a plugin or external lane",
    );
    const ESCAPE: Self = Self::new(
        14,
        "!",
        "escape",
        "may exceed its parent, or a lane that it continues",
    );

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
            Posture::Shared => new(5, "S", "shared", "no lane decides it"),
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
        for (_, _, cell) in snapshot.all_cells() {
            labels.insert(cell.label());
            labels.extend(cell.suffixes());
        }
        labels
    }
}

impl Cell<String> {
    pub(super) fn label(&self) -> Label {
        Label::of(&self.posture)
    }

    /// The labels that apply besides the posture's, with the weightiest first.
    pub(super) fn suffixes(&self) -> impl Iterator<Item = Label> + use<> {
        // The mark of a narrowed cell says as much already.
        let is_narrowed = matches!(self.posture, Posture::Narrowed { .. });
        let labels = [
            self.escape.is_some().then_some(Label::ESCAPE),
            (self.through_narrow && !is_narrowed).then_some(Label::NARROW),
            self.only_from_outside.then_some(Label::OUTSIDE),
        ];
        labels.into_iter().flatten()
    }

    /// What follows the posture's mark in a grid, which has room for one.
    pub(super) fn suffix_mark(&self) -> &'static str {
        self.suffixes().next().map_or("", |label| label.mark)
    }

    /// The posture with all that the declaration says of it: "declined (nobody listens)".
    pub(super) fn describe(&self) -> RichText<'_> {
        let word = words(self.label().word);
        let narrowing = self.through_narrow.then(|| words("through narrow"));
        let parts = [self.why(), narrowing, self.escape_note()];
        match RichText::join("; ", parts.into_iter().flatten()) {
            Some(why) => word.words(" (").then(why).words(")"),
            None => word,
        }
    }

    /// What the declaration says of the cell, and what follows from that for `capability`.
    pub(super) fn explain(&self, capability: &Capability<String>) -> Option<RichText<'_>> {
        let merging = self.merging(capability).map(words);
        // A value is always there, so only an inherited slot or flag needs a word on how often.
        let may_be_absent = self.posture.inherits() && capability.kind != Kind::Value;
        let presence = may_be_absent.then(|| words(self.how_often()));
        let parts = [self.why(), merging, presence, self.escape_note()];
        RichText::join("; ", parts.into_iter().flatten())
    }

    /// How the builder combines the parent's value with the lane's own, for a cell that uses both.
    ///
    /// The cases are those of the macro's `expand/merging.rs`.
    pub(super) fn merging(&self, capability: &Capability<String>) -> Option<&'static str> {
        let stays_if_either_has = match self.posture {
            Posture::Overridable { .. } => true,
            Posture::Narrowed { .. } => {
                capability.kind == Kind::Value || capability.effect == Some(Effect::Restriction)
            }
            _ if self.through_narrow => {
                return Some("narrowed to the tighter of this and the parent's, if both have one");
            }
            _ => return None,
        };
        Some(
            match (capability.kind, self.through_narrow, stays_if_either_has) {
                (Kind::Flag, _, true) => "set if the parent or the site sets it",
                (Kind::Flag, _, false) => "set only if both the parent and the site set it",
                (_, true, true) => {
                    "the tighter of the parent's and the site's if both have one, and otherwise whichever exists"
                }
                (_, true, false) => {
                    "the tighter of the parent's and the site's if both have one, and otherwise empty"
                }
                (_, false, true) => "the site's own if it gives one, and otherwise the parent's",
                (_, false, false) => "the site's own if the parent has one, and otherwise empty",
            },
        )
    }

    pub(super) fn how_often(&self) -> &'static str {
        match self.presence {
            _ if self.only_from_outside => Label::OUTSIDE.meaning,
            Presence::Always => "always held",
            Presence::Sometimes => "sometimes held",
            Presence::Never => "never held",
        }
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
            Posture::Conditional { when } => {
                let start = match &self.expression {
                    Some(expression) => RichText::default().code(expression).words(", when "),
                    None => words("when "),
                };
                Some(start.quote(when))
            }
            Posture::Fixed { value, reason } => Some(
                RichText::default()
                    .code(value)
                    .words(", because ")
                    .quote(reason),
            ),
            Posture::Narrowed { reason }
            | Posture::Overridable { reason }
            | Posture::Declined { reason } => Some(quote(reason)),
            Posture::Deferred { issue, waiting_on } => Some(debt(issue, waiting_on)),
            Posture::Withheld { by, reason } => {
                Some(words("refused by ").quote(by).words(": ").quote(reason))
            }
        }
    }

    fn escape_note(&self) -> Option<RichText<'_>> {
        let reason = self.escape.as_ref()?;
        Some(words("escapes: ").quote(reason))
    }
}

pub(super) fn waiting(waiting_on: &str) -> RichText<'_> {
    words("waiting on ").quote(waiting_on)
}

/// "ENG-12, waiting on a price list".
pub(super) fn debt<'a>(issue: &'a str, waiting_on: &'a str) -> RichText<'a> {
    let ticket = match issue {
        "" => words("no ticket"),
        issue => RichText::default().issue(issue),
    };
    ticket.words(", ").then(waiting(waiting_on))
}
