//! One cell of the table.

/// One lane × one capability: what was decided there, and what follows from it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell<T = &'static str> {
    /// What the lane decided.
    pub posture: Posture<T>,
    /// How often the lane holds the capability. For an inherited cell it follows from the parents.
    pub presence: Presence,
    /// Where a bound cell's value comes from, if the declaration says.
    pub from: Option<T>,
    /// Why the lane may exceed its parent here, if it may.
    pub escape: Option<T>,
    /// The expression that gives a conditional cell, as text, if the declaration has one.
    pub expression: Option<T>,
    /// What the lane supplies goes through the capability's `narrow`, with what its parent holds.
    pub through_narrow: bool,
    /// No declared lane can pass this on to it: it holds one only below a plugin or external lane.
    pub only_from_outside: bool,
}

/// What one lane decided for one capability, or for its resume handle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "report",
    derive(serde::Serialize, serde::Deserialize),
    serde(tag = "posture", rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Posture<T = &'static str> {
    /// The site always supplies it.
    Bound,
    /// The site, or an expression in the declaration, supplies it sometimes.
    Conditional {
        /// When it does.
        when: T,
    },
    /// The declaration supplies it, and no site may.
    Fixed {
        /// The expression, as text.
        value: T,
        /// Why it is fixed.
        reason: T,
    },
    /// The lane holds what its parent holds there, possibly nothing.
    Inherited,
    /// The site asks, and the lane gets no more power than its parent has.
    Narrowed {
        /// Why the site asks.
        reason: T,
    },
    /// The lane holds its parent's, unless the site supplies another.
    Overridable {
        /// Why the site may.
        reason: T,
    },
    /// The lane goes without, on purpose.
    Declined {
        /// Why it does.
        reason: T,
    },
    /// The lane should hold it, and does not yet.
    Deferred {
        /// Where the work is tracked, or an empty string if it has no ticket yet.
        issue: T,
        /// What has to happen first.
        waiting_on: T,
    },
    /// The field is shared, so the lane decides nothing.
    Shared,
    /// A plugin lane requested this power and got it.
    Granted,
    /// A plugin lane requested this power and was refused.
    Withheld {
        /// Who refused.
        by: T,
        /// Why they did.
        reason: T,
    },
    /// A plugin's manifest does not mention this power, so the lane goes without.
    Defaulted,
    /// A plugin lane keeps this restriction, value or shared field as the host offers it.
    Kept,
}

/// How often a lane holds a capability, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Presence {
    /// No assembly of the lane holds it.
    Never,
    /// It depends on the site or on the parent.
    Sometimes,
    /// Every assembly of the lane holds it.
    Always,
}

impl<T> Cell<T> {
    /// A cell of which nothing is known but its posture.
    pub(crate) const fn new(posture: Posture<T>) -> Self {
        Self {
            presence: posture.presence(),
            posture,
            from: None,
            escape: None,
            expression: None,
            through_narrow: false,
            only_from_outside: false,
        }
    }
}

impl<T> Posture<T> {
    /// Whether a lane with this posture can ever hold the capability.
    pub const fn may_hold(&self) -> bool {
        !matches!(self.presence(), Presence::Never)
    }

    /// Whether the cell starts from the parent's.
    pub const fn inherits(&self) -> bool {
        matches!(
            self,
            Self::Inherited | Self::Narrowed { .. } | Self::Overridable { .. }
        )
    }

    /// Whether it takes the parents, or the capability's kind, to tell how often the cell is held.
    #[cfg(feature = "report")]
    pub(crate) const fn leaves_presence_open(&self) -> bool {
        self.inherits() || matches!(self, Self::Kept | Self::Shared)
    }

    pub(super) const fn presence(&self) -> Presence {
        match self {
            Self::Bound | Self::Fixed { .. } | Self::Granted => Presence::Always,
            Self::Conditional { .. }
            | Self::Inherited
            | Self::Narrowed { .. }
            | Self::Overridable { .. }
            | Self::Shared
            | Self::Kept => Presence::Sometimes,
            Self::Declined { .. }
            | Self::Deferred { .. }
            | Self::Withheld { .. }
            | Self::Defaulted => Presence::Never,
        }
    }
}
