//! One column of the table.

use core::fmt;

/// One optional slot of the turn loop, with its options.
#[derive(Debug, PartialEq, Eq)]
pub struct Capability {
    /// The field's name, without any `r#`.
    pub name: &'static str,
    /// The field's doc comment, or an empty string.
    pub docs: &'static str,
    /// How far a holder can sway a turn.
    pub participation: Participation,
    /// The names of the capabilities that it is useless without.
    pub requires: &'static [&'static str],
    /// It belongs to one turn, so no lane inherits it.
    pub exclusive: bool,
    /// It is called synchronously, so a plugin lane that blocks cannot hold it.
    pub sync_only: bool,
}

/// How far the holder of a capability can sway a turn, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Participation {
    /// Not at all: a plugin lane that holds nothing. No capability is declared with it.
    None,
    /// It only hears of the turn.
    Observer,
    /// It can change what the turn does next.
    Steering,
    /// It can stop the turn or refuse its result.
    Arbiter,
}

impl Participation {
    /// The wire name: `none`, `observer`, `steering` or `arbiter`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Observer => "observer",
            Self::Steering => "steering",
            Self::Arbiter => "arbiter",
        }
    }
}

impl fmt::Display for Participation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
