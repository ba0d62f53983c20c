//! An expression of the author's, and what the stages need to know of it.

use proc_macro2::TokenStream;

use crate::mentions::{self, Mention};
use crate::printer;

#[derive(Clone)]
pub(crate) struct Expression {
    pub(crate) tokens: TokenStream,
    /// What tables and errors show for it.
    pub(crate) text: String,
    /// Where it names the context. The check stage clears this if there is none.
    pub(crate) context: Option<Mention>,
    /// Where it names the parent. The check stage clears this if its lane has none in hand.
    pub(crate) parent: Option<Mention>,
}

/// Expressions are equal if they read the same.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Expression {
    pub(crate) fn new(tokens: TokenStream) -> Self {
        let text = printer::print(tokens.clone());
        let mention = |name| {
            // Searching the text is far quicker than walking the tokens.
            if text.contains(name) {
                mentions::first(name, &tokens)
            } else {
                None
            }
        };
        // A parent cannot be called, so `parent(…)` is a function of the author's.
        let parent = mention("parent").filter(|parent| !parent.is_called);
        let context = mention("context");
        Self {
            tokens,
            text,
            context,
            parent,
        }
    }

    pub(crate) fn names_context(&self) -> bool {
        self.context.is_some()
    }

    /// Stands in for an expression that an error has asked for.
    pub(crate) fn excused() -> Self {
        // A bare `loop {}` has any type too, but rustc would warn that the code after it is unreachable.
        Self::new(quote::quote!((|| loop {})()))
    }

    /// After an error in it, leaves rustc an expression that has any type, and so nothing to add.
    pub(crate) fn excuse(&mut self) {
        self.tokens = Self::excused().tokens;
    }
}
