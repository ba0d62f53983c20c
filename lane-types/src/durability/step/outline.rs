//! What an error may say of one part of a step.

use std::fmt::{self, Display};

/// One part of a value, without its contents: those are private, and errors end up in logs.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) kind: Kind,
    /// Where each child is, and its digest.
    pub(super) children: Vec<(Place, u64)>,
}

#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(super) enum Kind {
    #[default]
    Null,
    Boolean,
    Number,
    Character,
    Text,
    Bytes,
    None,
    Some,
    Sequence,
    Tuple,
    Map,
    Struct(&'static str),
    /// The enum's name, then the variant's.
    Variant(&'static str, &'static str),
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// The only child of a `Some` or a newtype.
    Inside,
    Index(usize),
    Name(String),
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Null => "null",
            Self::Boolean => "a boolean",
            Self::Number => "a number",
            Self::Character => "a character",
            Self::Text => "a string",
            Self::Bytes => "bytes",
            Self::None => "`None`",
            Self::Some => "`Some`",
            Self::Sequence => "a sequence",
            Self::Tuple => "a tuple",
            Self::Map => "a map",
            Self::Struct(name) => return write!(f, "`{name}`"),
            Self::Variant(name, variant) => return write!(f, "`{name}::{variant}`"),
        })
    }
}
