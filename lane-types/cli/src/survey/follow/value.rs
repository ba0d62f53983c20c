//! What is known of the value of an expression.

use std::rc::Rc;

use super::objects::ObjectId;

pub(super) type Name = Rc<str>;

#[derive(Clone, Default)]
pub(super) struct Value {
    pub(super) presence: Presence,
    /// The structs that it may be, or may hold through `Some`, `Arc` and the like.
    pub(super) objects: Vec<ObjectId>,
    /// A tuple's.
    pub(super) elements: Vec<Value>,
    pub(super) access: Access,
    /// Where it is, while the expression can still be assigned to.
    pub(super) place: Option<Spot>,
    /// How the site would write it.
    pub(super) text: Option<Text>,
    pub(super) note: Option<Name>,
    /// It was cloned from something whose type is not known.
    pub(super) is_untyped_clone: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Presence {
    None,
    False,
    /// `Default::default()`, of a type that is not known yet.
    Default,
    Some,
    True,
    /// Worked out when the program runs.
    #[default]
    Computed,
    /// As in another of the target's type.
    Copied,
    /// Written on some paths, and on the others copied or never seen.
    Partly,
    /// Nothing that was seen has written it.
    Unseen,
    /// Something may have written it.
    Unknown,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Access {
    #[default]
    Owned,
    Shared,
    Mutable,
}

/// Something that can be assigned to.
#[derive(Clone)]
pub(super) enum Spot {
    Local(usize),
    Field(Vec<ObjectId>, Name),
    /// A field of something whose type is not known.
    Untyped {
        field: Name,
        is_of_a_clone: bool,
    },
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Text {
    pub(super) words: Name,
    /// If not, it is shortened, or it lists alternatives.
    pub(super) is_code: bool,
    /// It needs brackets before a `.`.
    pub(super) is_compound: bool,
}

impl Value {
    pub(super) fn with(presence: Presence) -> Self {
        Self {
            presence,
            ..Self::default()
        }
    }

    pub(super) fn object(object: ObjectId) -> Self {
        Self {
            objects: vec![object],
            ..Self::default()
        }
    }

    pub(super) fn unknown(note: Name) -> Self {
        Self {
            note: Some(note),
            ..Self::with(Presence::Unknown)
        }
    }

    /// What is inside an `Option`, a `Result` or a lock, or is put inside a `Result`.
    pub(super) fn unwrapped(self) -> Self {
        Self {
            presence: Presence::Computed,
            text: None,
            note: None,
            ..self
        }
    }

    /// Its objects, and those of its elements.
    pub(super) fn all_objects(&self) -> Vec<ObjectId> {
        let nested = self.elements.iter().flat_map(Self::all_objects);
        self.objects.iter().copied().chain(nested).collect()
    }

    /// The value where two paths meet. `condition` gives the test under which it is `self`.
    pub(super) fn join(&self, other: &Self, condition: Option<&Text>) -> Self {
        let mut objects = self.objects.clone();
        objects.extend(
            other
                .objects
                .iter()
                .filter(|object| !self.objects.contains(object)),
        );
        let elements = if self.elements.len() == other.elements.len() {
            let pairs = self.elements.iter().zip(&other.elements);
            pairs
                .map(|(ours, theirs)| ours.join(theirs, condition))
                .collect()
        } else {
            // The other is an `Err`, or is not seen: only the objects still hold.
            let elements = self.elements.iter().chain(&other.elements);
            elements
                .map(|element| element.clone().unwrapped())
                .collect()
        };
        let presence = self.presence.join(other.presence);
        let doubtful = [self, other]
            .into_iter()
            .find(|value| value.presence == Presence::Unknown);
        let (text, note) = match doubtful {
            Some(value) => (value.text.clone(), value.note.clone()),
            None => (
                Text::join(self.text.as_ref(), other.text.as_ref(), condition),
                self.note.clone().filter(|_| self.note == other.note),
            ),
        };
        Self {
            presence,
            objects,
            elements,
            access: if other.access == Access::Mutable {
                other.access
            } else {
                self.access
            },
            place: None,
            text,
            note,
            is_untyped_clone: self.is_untyped_clone || other.is_untyped_clone,
        }
    }
}

impl Presence {
    pub(super) fn is_empty(self) -> bool {
        matches!(self, Self::None | Self::False | Self::Default)
    }

    /// Whether the source spells it out.
    pub(super) fn is_stated(self) -> bool {
        self.is_empty() || matches!(self, Self::Some | Self::True)
    }

    fn join(self, other: Self) -> Self {
        let either = |presence| self == presence || other == presence;
        match (self, other) {
            _ if self == other => self,
            _ if either(Self::Unknown) => Self::Unknown,
            (Self::Default, empty) | (empty, Self::Default) if empty.is_empty() => empty,
            (Self::Unseen, rest) | (rest, Self::Unseen) if rest.is_empty() => Self::Unseen,
            _ if either(Self::Copied) || either(Self::Partly) || either(Self::Unseen) => {
                Self::Partly
            }
            _ => Self::Computed,
        }
    }
}

impl Text {
    /// Past this, an expression is shortened.
    pub(super) const MAX_BYTES: usize = 1000;

    pub(super) fn code(words: impl Into<Name>) -> Self {
        Self {
            words: words.into(),
            is_code: true,
            is_compound: false,
        }
    }

    /// As it must be written before a `.`.
    pub(super) fn operand(&self) -> String {
        // A method call or a field looks through a reference.
        let place = self
            .words
            .trim_start_matches("&mut ")
            .trim_start_matches('&');
        let is_plain = place
            .chars()
            .all(|character| character.is_alphanumeric() || "._".contains(character));
        if self.is_compound && !is_plain {
            format!("({})", self.words)
        } else {
            place.to_owned()
        }
    }

    /// This, and then more of the same expression.
    pub(super) fn followed_by(&self, rest: &str) -> Self {
        Self {
            is_code: self.is_code,
            ..Self::code(self.operand() + rest)
        }
    }

    /// The `x` of `Some(x)`.
    pub(super) fn payload(&self) -> Option<Self> {
        let inner = payload(&self.words).filter(|_| self.is_code)?;
        let is_compound = !inner.starts_with(char::is_alphabetic) || inner.contains(' ');
        Some(Self {
            is_compound,
            ..Self::code(inner)
        })
    }

    fn join(first: Option<&Self>, second: Option<&Self>, condition: Option<&Self>) -> Option<Self> {
        let (first, second) = match (first, second) {
            (Some(first), Some(second)) if first == second => return Some(first.clone()),
            (Some(first), Some(second)) => (first, second),
            (only, None) | (None, only) => {
                return only.map(|text| Self {
                    is_code: false,
                    ..text.clone()
                });
            }
        };
        let ours = &first.words;
        let theirs = &second.words;
        let condition = condition.filter(|test| test.is_code && first.is_code && second.is_code);
        let (words, is_code) = match condition {
            _ if ours.len() + theirs.len() > Self::MAX_BYTES => (ours.to_string(), false),
            Some(test) => (
                format!("if {} {{ {ours} }} else {{ {theirs} }}", test.words),
                true,
            ),
            None if ours.contains(&**theirs) => (ours.to_string(), false),
            None if theirs.contains(&**ours) => (theirs.to_string(), false),
            None => (format!("{ours} or {theirs}"), false),
        };
        Some(Self {
            words: words.into(),
            is_code,
            is_compound: true,
        })
    }
}

/// The `x` of `Some(x)`, and nothing for `Some(x).or(y)`.
pub(in crate::survey) fn payload(code: &str) -> Option<&str> {
    let inner = code.strip_prefix("Some(")?.strip_suffix(')')?;
    let is_balanced = inner.parse::<proc_macro2::TokenStream>().is_ok();
    is_balanced.then_some(inner)
}
