//! One cell of the table.

/// What one lane decided for one capability.
///
/// A `MATRIX` holds static texts. Read JSON back into a `Posture<String>`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(tag = "posture", rename_all = "snake_case")
)]
pub enum Posture<Text = &'static str> {
    /// The lane always holds it.
    Bound,
    /// The lane holds it at times.
    Conditional {
        /// When it does.
        when: Text,
    },
    /// The lane holds what its parent holds there, possibly nothing.
    Inherited,
    /// Inherited in part: the site supplies a lesser value, and only where the parent holds one.
    Narrowed {
        /// Why the child gets less.
        reason: Text,
    },
    /// The lane goes without, on purpose.
    Declined {
        /// Why it does.
        reason: Text,
    },
    /// The lane should hold it, and does not yet.
    Deferred {
        /// Where the work is tracked.
        issue: Text,
        /// What has to happen first.
        waiting_on: Text,
    },
}

impl<Text> Posture<Text> {
    /// Whether a lane with this posture can ever hold the capability.
    pub const fn may_hold(&self) -> bool {
        !matches!(self, Self::Declined { .. } | Self::Deferred { .. })
    }
}
