//! Who reads what a lane leaves behind.

use core::fmt;

/// Who reads what a lane leaves behind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum ResumeAuthority {
    /// The lane resumes itself.
    Own,
    /// Its parent reports on it.
    Parent,
    /// A supervisor runs it again.
    Redispatch,
}

impl ResumeAuthority {
    /// Every authority.
    pub const ALL: [Self; 3] = [Self::Own, Self::Parent, Self::Redispatch];

    /// The wire name: `own`, `parent` or `redispatch`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Parent => "parent",
            Self::Redispatch => "redispatch",
        }
    }
}

impl fmt::Display for ResumeAuthority {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
