//! The changes after which less is proven of a matrix, or more is taken on trust.

use crate::report::comparison::{Comparison, Finding};
use crate::report::snapshot::Decision;
use crate::{Capability, Effect, Kind, Lane};

/// How a change lessens what is proven.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Loss {
    Neutral,
    Replaceable,
    Detached,
    ParentOutside,
    FewerParents,
    NoParent,
    Continues,
    ContinuesRetired,
    NeedsNoGrant,
    SharedRestriction,
    OtherNarrow,
    LoopReplaces,
    SkipsNarrow,
    Contents,
}

impl Loss {
    /// What follows from the change. It ends the change's line.
    pub(super) fn consequence(self) -> &'static str {
        match self {
            Self::Neutral => "A child may differ from its parent there in any way.",
            Self::Replaceable => "A child may hold its own in place of its parent's.",
            Self::Detached => "Only the presence of unshared slots and flags is compared.",
            Self::ParentOutside => "Nothing is compared with its parent.",
            Self::FewerParents => "It is detached, and is compared with fewer parents.",
            Self::NoParent => "It is compared with no parent.",
            Self::Continues => "Contents are not compared with a lane that it continues.",
            Self::ContinuesRetired => "A lane that continues it is no longer compared with it.",
            Self::NeedsNoGrant => "Every plugin lane keeps it, with no grant.",
            Self::SharedRestriction => "It is compared only where a child has its parent in hand.",
            Self::OtherNarrow => "Another function decides which of two is the tighter.",
            Self::LoopReplaces => "The loop may replace what a child inherited.",
            Self::SkipsNarrow => "What the lane supplies no longer goes through narrow.",
            Self::Contents => "Its contents are no longer proven to be within its parent's.",
        }
    }

    /// For a capability that is new, or whose options differ from `old`.
    pub(super) fn of_capability(
        old: Option<&Capability<String>>,
        new: &Capability<String>,
    ) -> Option<Self> {
        let became = |test: fn(&Capability<String>) -> bool| test(new) && !old.is_some_and(test);
        let is_restriction = new.effect == Some(Effect::Restriction);
        // A shared value loses nothing: plugin lanes kept it, and only a child in hand compared it.
        let became_shared = became(|field| field.shared && field.kind != Kind::Value);
        let needed_a_grant =
            old.is_some_and(|old| old.effect == Some(Effect::Power) && !old.shared);
        let is_kept = new.shared || is_restriction || new.kind == Kind::Value;
        let old_narrow = old.and_then(|old| old.narrow.as_ref());
        let has_other_narrow =
            old_narrow.is_some() && new.narrow.is_some() && old_narrow != new.narrow.as_ref();

        if became(|field| field.effect == Some(Effect::Neutral)) {
            Some(Self::Neutral)
        } else if became(|field| field.replaceable) {
            Some(Self::Replaceable)
        } else if (needed_a_grant && is_kept) || (became_shared && !is_restriction) {
            Some(Self::NeedsNoGrant)
        } else if became_shared && old.is_some() {
            Some(Self::SharedRestriction)
        } else if has_other_narrow {
            Some(Self::OtherNarrow)
        } else if became(|field| field.replaceable && field.mutable && field.narrow.is_none()) {
            Some(Self::LoopReplaces)
        } else {
            None
        }
    }

    /// For a lane that is new, or was retired and is back.
    pub(super) fn of_new_lane(lane: &Lane<String>) -> Option<Self> {
        let continues = !lane.continues().is_empty();
        Self::of_detached(lane).or(continues.then_some(Self::Continues))
    }

    /// For a lane that was not detached.
    pub(super) fn of_detached(lane: &Lane<String>) -> Option<Self> {
        lane.detached.as_ref()?;
        Some(match lane.parents {
            Some(_) => Self::Detached,
            None => Self::ParentOutside,
        })
    }

    /// For a lane whose `#[parents]` differ. Only a builder that takes the parent can refuse one,
    /// so a lane that leaves a detached child's list may still start it.
    pub(super) fn of_parents(old: &Lane<String>, new: &Lane<String>) -> Option<Self> {
        new.detached.as_ref()?;
        let old = old.parents.as_ref()?;
        let Some(new) = &new.parents else {
            return Some(Self::ParentOutside);
        };
        let drops_a_lane = old.lanes().iter().any(|lane| !new.lanes().contains(lane));
        let drops_plugins = old.plugins && !new.plugins;
        (drops_a_lane || drops_plugins).then_some(Self::FewerParents)
    }

    /// For a cell that differs. Each side comes with the comparisons of its lane.
    pub(super) fn of_cell(
        old: Decision<'_>,
        old_comparisons: &[Comparison<'_>],
        new: Decision<'_>,
        new_comparisons: &[Comparison<'_>],
    ) -> Option<Self> {
        if !new.cell.posture.may_hold() {
            return None;
        }
        if old.cell.through_narrow && !new.cell.through_narrow && !new.cell.is_the_parents() {
            return Some(Self::SkipsNarrow);
        }
        // A lane's first comparison is with its parent, if it has one.
        let contents = |decision: Decision<'_>, comparisons: &[Comparison<'_>]| {
            comparisons.first()?.verdicts[decision.column?].contents
        };
        let was_proven =
            old.cell.posture.may_hold() && contents(old, old_comparisons) == Some(Finding::Proven);
        let is_open = matches!(
            contents(new, new_comparisons),
            Some(Finding::Replaceable | Finding::NotCompared)
        );
        (was_proven && is_open).then_some(Self::Contents)
    }
}
