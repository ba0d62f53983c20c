//! What a field's kind and words let its cells hold.

use super::forks::{EMPTY_OR_FILLED, Either, ONLY_EMPTY, ONLY_FILLED, only};
use crate::model::{Capability, Effect, Kind, Posture};

/// All that the rule needs to know of a field.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    pub(super) kind: Kind,
    pub(super) effect: Option<Effect>,
    pub(super) has_narrow: bool,
    pub(super) replaceable: bool,
    pub(super) mutable: bool,
}

impl Marks {
    pub(super) fn of(capability: &Capability) -> Self {
        let options = &capability.options;
        Self {
            kind: capability.kind,
            effect: options.effect,
            has_narrow: options.narrow.is_some(),
            replaceable: options.replaceable,
            mutable: options.mutable,
        }
    }

    pub(super) fn with_effect(self, effect: Effect) -> Self {
        Self {
            effect: Some(effect),
            ..self
        }
    }

    pub(super) fn with_narrow(self) -> Self {
        Self {
            has_narrow: true,
            ..self
        }
    }

    pub(super) fn with_replaceable(self) -> Self {
        Self {
            replaceable: true,
            ..self
        }
    }

    /// Whether a child's contents are within its parent's, wherever they come from.
    pub(super) fn takes_any_contents(self) -> bool {
        let is_as_good = self.replaceable || self.effect == Some(Effect::Neutral);
        self.kind == Kind::Flag || self.has_narrow || is_as_good
    }

    /// Whether the loop can change it to anything, though one is not as good as another.
    pub(super) fn can_be_loosened(self) -> bool {
        self.mutable && !self.has_narrow && !self.replaceable
    }

    /// Whether the loop can fill an empty cell, as `tighten` does with a restriction.
    pub(super) fn fills_later(self) -> bool {
        self.mutable && self.has_narrow && self.effect == Some(Effect::Restriction)
    }

    /// Whether a cell can be empty and whether it can be filled, given its parent's.
    pub(super) fn outcomes(self, posture: Option<&Posture>, parent_has: bool) -> Either<bool> {
        let is_restriction = self.effect == Some(Effect::Restriction);
        if self.kind == Kind::Value {
            return ONLY_FILLED;
        }
        // After an error the cell may be anything.
        let Some(posture) = posture else {
            return EMPTY_OR_FILLED;
        };
        match posture {
            Posture::Bound { .. } | Posture::Fixed { .. } => ONLY_FILLED,
            Posture::Conditional { .. } | Posture::Shared => EMPTY_OR_FILLED,
            Posture::Inherited => only(parent_has),
            // The site can give up what the parent has, and cannot add what it lacks.
            Posture::Narrowed(_) if !is_restriction => {
                if parent_has {
                    EMPTY_OR_FILLED
                } else {
                    ONLY_EMPTY
                }
            }
            // The site can add what the parent lacks, and cannot give up what it has.
            Posture::Narrowed(_) | Posture::Overridable(_) => {
                if parent_has {
                    ONLY_FILLED
                } else {
                    EMPTY_OR_FILLED
                }
            }
            Posture::Declined(_) | Posture::Deferred { .. } => ONLY_EMPTY,
        }
    }
}

/// Whether an `Option` or a `bool` is filled, if its expression shows that at sight.
pub(super) fn is_filled(expression: &str) -> Option<bool> {
    match expression {
        "None" | "false" => Some(false),
        "true" => Some(true),
        // A method after it, as in `Some(a).filter(…)`, may empty it again.
        _ if expression.starts_with("Some(") && !expression.contains(").") => Some(true),
        _ => None,
    }
}
