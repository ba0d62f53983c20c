//! The kinds of mistake that loading finds.

/// The kind of a [`Diagnostic`](super::Diagnostic), whose message has the particulars.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// The file cannot be read, or is not UTF-8.
    Unreadable,
    /// The file is too large or too deeply nested, or has too many lanes or mistakes.
    OverLimit,
    /// The file is not TOML.
    Syntax,
    /// The file is in a version of the format that this release does not read.
    UnknownVersion,
    /// A key is unknown, misplaced or written twice, a value has the wrong type, or a policy's
    /// entry has no `allow` list.
    Shape,
    /// A lane's id is not a [`LaneId`](crate::LaneId), or is the name of a builtin lane.
    InvalidId,
    /// Another manifest claims the same id. That lane alone is dropped, from both.
    Contested,
    /// `resume` is missing or unknown, or the engine has no handle for it.
    Resume,
    /// A capability is unknown, or the lane cannot hold it as the manifest stands.
    Capability,
    /// The engine's declaration does not say whether a capability is a `power`, a `restriction` or
    /// `neutral`. No lane loads.
    Declaration,
    /// A manifest declines a restriction, a value or a shared field, which its lane keeps. This is
    /// a warning.
    Kept,
    /// A policy's entry matches no installed plugin or lane. This is a warning.
    Unmatched,
}

impl Problem {
    pub(super) fn is_warning(self) -> bool {
        matches!(self, Self::Kept | Self::Unmatched)
    }
}
