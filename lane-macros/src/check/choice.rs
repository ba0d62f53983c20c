//! The postures that advice can name.

use quote::quote;

use crate::errors::printable;
use crate::expression::Expression;
use crate::model::{Posture, Text};

/// A posture that advice can name.
#[derive(Clone, PartialEq)]
pub(super) enum Choice {
    Inherited,
    Narrowed,
    Bound,
    /// With another lane's condition, if it has to be the same.
    Conditional(Option<Text>),
    Fixed,
    Declined,
}

impl Choice {
    /// The attribute for these capabilities, in backticks.
    pub(super) fn attribute(&self, names: &[&str]) -> String {
        let list = names.join(", ");
        let inside = match self {
            Self::Inherited => format!("inherited({list})"),
            Self::Narrowed => format!("inherited({list}, narrowed = \"…\")"),
            Self::Bound => format!("bound({list})"),
            Self::Conditional(None) => format!("conditional({list}, when = \"…\")"),
            Self::Conditional(Some(when)) => {
                format!("conditional({list}, when = {})", source(when))
            }
            Self::Fixed => format!("fixed({} = …, reason = \"…\")", names.join(" = …, ")),
            Self::Declined => format!("declined({list}, reason = \"…\")"),
        };
        format!("`#[{inside}]`")
    }

    /// A posture of this kind, to try against the rules.
    pub(super) fn posture(&self) -> Posture {
        match self {
            Self::Inherited => Posture::Inherited,
            Self::Narrowed => Posture::Narrowed(Text::default()),
            Self::Bound => Posture::Bound { from: None },
            Self::Conditional(when) => Posture::Conditional {
                when: when.clone().unwrap_or_default(),
                value: None,
            },
            // `true` is the one value that a field of every kind may be fixed to.
            Self::Fixed => Posture::Fixed {
                value: Expression::new(quote!(true)),
                reason: Text::default(),
            },
            Self::Declined => Posture::Declined(Text::default()),
        }
    }
}

/// A text as its author wrote it.
fn source(text: &Text) -> String {
    match &text.constant {
        Some(constant) => constant.to_string(),
        None => printable(&format!("{:?}", text.value)).into_owned(),
    }
}
