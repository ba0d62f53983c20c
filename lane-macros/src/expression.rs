//! An expression of the author's, and what the stages need to know of it.

use proc_macro2::TokenStream;

use crate::mentions::{self, Mention};
use crate::printer;

pub(crate) struct Expression {
    pub(crate) tokens: TokenStream,
    /// What tables and errors show for it.
    pub(crate) text: String,
    /// Where it names the context. The check stage clears this if there is none.
    pub(crate) context: Option<Mention>,
    /// Where it names the parent. The check stage clears this if its lane has none in hand.
    pub(crate) parent: Option<Mention>,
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

    /// After an error in it, leaves rustc an expression that has any type, and so nothing to add.
    pub(crate) fn excuse(&mut self) {
        self.tokens = quote::quote!(loop {});
    }
}
