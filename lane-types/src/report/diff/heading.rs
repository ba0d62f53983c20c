//! How much a change matters to a reviewer.

use std::cmp::Ordering;

use super::loss::Loss;
use crate::report::snapshot::Decision;
use crate::{Capability, Effect, Kind, Posture, Presence};

/// A heading of the diff, in the order in which a reviewer should meet them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Heading {
    Escapes,
    LessProven(Loss),
    Unrestricted,
    Lost,
    Deferred,
    Weakened,
    Restricted,
    Fixed,
    Parents,
    Shape,
    Authority,
    Gained,
    Decided,
    Other,
}

impl Heading {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Escapes => "New escapes",
            Self::LessProven(_) => "Less is proven",
            Self::Unrestricted => "Gained power, by a dropped or looser restriction",
            Self::Lost => "Lost capabilities",
            Self::Deferred => "New deferrals",
            Self::Weakened => "Held less than before",
            Self::Restricted => "Lost power, by a new or tighter restriction",
            Self::Fixed => "Fixed values",
            Self::Parents => "Who can start a lane",
            Self::Shape => "Lanes and capabilities",
            Self::Authority => "Resume authorities",
            Self::Gained => "Gained",
            Self::Decided => "New cells",
            Self::Other => "Other changes",
        }
    }

    /// This heading, unless the change lessens what is proven. Only an escape outranks that.
    pub(super) fn or_loss(self, loss: Option<Loss>) -> Self {
        loss.map_or(self, |loss| self.min(Self::LessProven(loss)))
    }

    /// For a cell that both matrices have. `presence` is how the new one's compares with the old.
    pub(super) fn of_changed(old: Decision<'_>, new: Decision<'_>, presence: Ordering) -> Self {
        let is_restriction = old.is_restriction() || new.is_restriction();
        let both_inherit = old.cell.posture.inherits() && new.cell.posture.inherits();
        // Whether the new cell is narrowed where the old was not. Only like cells can be compared so.
        let tightness = if both_inherit || old.cell.posture == new.cell.posture {
            new.is_tightened().cmp(&old.is_tightened())
        } else {
            Ordering::Equal
        };
        // Whether the lane holds more of it than before. Narrowing gives more of a restriction, and
        // less of a power.
        let held = if is_restriction {
            presence.then(tightness)
        } else if new.is_replaced() && old.cell.posture.may_hold() {
            Ordering::Equal
        } else {
            presence.then(tightness.reverse())
        };
        match held {
            _ if new.cell.escape.is_some() && old.cell.escape.is_none() => Self::Escapes,
            Ordering::Less if is_restriction => Self::Unrestricted,
            Ordering::Less if new.cell.presence == Presence::Never => Self::Lost,
            Ordering::Less => Self::Weakened,
            _ if new.is_deferred() && !old.is_deferred() => Self::Deferred,
            Ordering::Greater if is_restriction => Self::Restricted,
            Ordering::Greater => Self::Gained,
            Ordering::Equal if old.expression() != new.expression() => Self::Fixed,
            Ordering::Equal => Self::Other,
        }
    }

    /// For a cell of an added lane or capability.
    pub(super) fn of_added(new: Decision<'_>) -> Self {
        match new.cell.escape {
            Some(_) => Self::Escapes,
            None if new.is_deferred() => Self::Deferred,
            None => Self::Decided,
        }
    }

    /// For a cell that held something. A lane that no longer runs gains nothing by losing it.
    pub(super) fn of_removed(old: Decision<'_>, lane_runs: bool) -> Self {
        let is_value = old
            .capability
            .is_some_and(|field| field.kind == Kind::Value);
        if old.is_restriction() && lane_runs {
            Self::Unrestricted
        } else if old.fixed_value().is_some() && is_value && lane_runs {
            Self::Fixed
        } else if old.is_restriction() || is_value {
            Self::Other
        } else {
            Self::Lost
        }
    }

    /// For a capability whose options differ.
    pub(super) fn of_options(old: &Capability<String>, new: &Capability<String>) -> Self {
        let restricts = |field: &Capability<String>| field.effect == Some(Effect::Restriction);
        let stops_restricting = restricts(old) && !restricts(new);
        let loses_narrow = old.narrow.is_some() && new.narrow.is_none();
        if stops_restricting || loses_narrow {
            Self::Unrestricted
        } else if old.expression != new.expression {
            Self::Fixed
        } else {
            Self::Other
        }
    }
}

impl<'a> Decision<'a> {
    fn is_restriction(self) -> bool {
        self.capability
            .is_some_and(|field| field.effect == Some(Effect::Restriction))
    }

    fn is_deferred(self) -> bool {
        matches!(self.cell.posture, Posture::Deferred { .. })
    }

    fn is_narrowed(self) -> bool {
        matches!(self.cell.posture, Posture::Narrowed { .. })
    }

    fn is_tightened(self) -> bool {
        // A flag needs no function: it is narrowed with "and" or "or".
        let compares =
            |field: &Capability<String>| field.narrow.is_some() || field.kind == Kind::Flag;
        self.cell.through_narrow || (self.is_narrowed() && self.capability.is_some_and(compares))
    }

    /// With no `narrow` the lane gets the site's own, which may be wider than its parent's.
    fn is_replaced(self) -> bool {
        self.is_narrowed() && !self.is_tightened()
    }

    /// What the declaration gives a fixed or a conditional cell.
    fn expression(self) -> Option<&'a str> {
        self.fixed_value().or(self.cell.expression.as_deref())
    }

    pub(super) fn is_shared(self) -> bool {
        self.capability.is_some_and(|field| field.shared)
    }

    fn fixed_value(self) -> Option<&'a str> {
        match &self.cell.posture {
            Posture::Fixed { value, .. } => Some(value),
            _ => None,
        }
    }
}
