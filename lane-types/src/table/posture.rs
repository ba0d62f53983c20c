//! One cell of the table.

/// What one lane decided for one capability.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Posture {
    /// The lane always holds it.
    Bound,
    /// The lane holds it at times.
    Conditional {
        /// When it does.
        when: &'static str,
    },
    /// The lane holds what its parent holds there, possibly nothing.
    Inherited,
    /// Inherited in part: the site supplies a lesser value, and only where the parent holds one.
    Narrowed {
        /// Why the child gets less.
        reason: &'static str,
    },
    /// The lane goes without, on purpose.
    Declined {
        /// Why it does.
        reason: &'static str,
    },
    /// The lane should hold it, and does not yet.
    Deferred {
        /// Where the work is tracked.
        issue: &'static str,
        /// What has to happen first.
        waiting_on: &'static str,
    },
}

impl Posture {
    /// Whether a lane with this posture can ever hold the capability.
    pub const fn may_hold(&self) -> bool {
        !matches!(self, Self::Declined { .. } | Self::Deferred { .. })
    }
}
