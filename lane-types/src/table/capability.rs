//! One column of the table.

use alloc::borrow::Cow;
use core::fmt;

/// One field of the capabilities struct, with its options.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(
    feature = "report",
    derive(serde::Serialize, serde::Deserialize),
    serde(expecting = "a capability")
)]
#[non_exhaustive]
#[expect(
    clippy::struct_excessive_bools,
    reason = "each is a word of the declaration"
)]
pub struct Capability<T: Clone + 'static = &'static str> {
    /// The field's name, without any `r#`.
    pub name: T,
    /// The field's doc comment, or an empty string.
    #[cfg_attr(feature = "report", serde(default))]
    pub docs: T,
    /// Whether it is a slot, a flag or a value.
    #[cfg_attr(feature = "report", serde(default))]
    pub kind: Kind,
    /// Whether holding it lets a turn do more, less or neither, if the declaration says.
    pub effect: Option<Effect>,
    /// The function that gives the tighter of two, as text.
    pub narrow: Option<T>,
    /// How far a holder can sway a turn: not at all, unless it is a power or an unmarked slot or flag.
    #[cfg_attr(feature = "report", serde(default))]
    pub participation: Participation,
    /// The names of the capabilities that it is useless without.
    #[cfg_attr(feature = "report", serde(default))]
    pub requires: Cow<'static, [T]>,
    /// It belongs to one turn, so no lane inherits it.
    #[cfg_attr(feature = "report", serde(default))]
    pub exclusive: bool,
    /// It is called synchronously, so a plugin lane that blocks cannot hold it.
    #[cfg_attr(feature = "report", serde(default))]
    pub sync_only: bool,
    /// The loop may change what it holds.
    #[cfg_attr(feature = "report", serde(default))]
    pub mutable: bool,
    /// One is as good as another, so a child may hold its own.
    #[cfg_attr(feature = "report", serde(default))]
    pub replaceable: bool,
    /// Every lane has it in the same way, and no lane decides it.
    #[cfg_attr(feature = "report", serde(default))]
    pub shared: bool,
    /// The expression that gives a shared field, as text, if the declaration has one.
    pub expression: Option<T>,
}

/// What a field's type, as written, makes it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Kind {
    /// An `Option<T>`, which is filled or empty.
    #[default]
    Slot,
    /// A `bool`, which is held when it is `true`.
    Flag,
    /// Any other type. It is always there.
    Value,
}

/// What holding a capability does to a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Effect {
    /// It lets the turn do more.
    Power,
    /// It lets the turn do less.
    Restriction,
    /// It has no bearing on what the turn may do.
    Neutral,
}

/// How far the holder of a capability can sway a turn, from least to most.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Participation {
    /// Not at all: a restriction, a value, a neutral field, or a plugin lane that holds no power.
    None,
    /// It only hears of the turn.
    Observer,
    /// It can change what the turn does next.
    Steering,
    /// It can stop the turn or refuse its result. This is assumed where a declaration does not say.
    #[default]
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
