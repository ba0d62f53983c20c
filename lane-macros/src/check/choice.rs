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
    Conditional,
    /// Conditional with another lane's condition, and the expression that the cell has already.
    SameCondition {
        when: Text,
        value: Option<Expression>,
    },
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
            Self::Conditional => format!("conditional({list}, when = \"…\")"),
            Self::SameCondition { when, value } => {
                let cell = match value {
                    Some(value) => format!("{list} = {}", printable(&value.text)),
                    None => list,
                };
                format!("conditional({cell}, when = {})", source(when))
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
            Self::Conditional => Posture::Conditional {
                when: Text::default(),
                value: None,
            },
            Self::SameCondition { when, value } => Posture::Conditional {
                when: when.clone(),
                value: value.clone(),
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
pub(super) fn source(text: &Text) -> String {
    match &text.constant {
        Some(constant) => constant.to_string(),
        None => printable(&format!("{:?}", text.value)).into_owned(),
    }
}
