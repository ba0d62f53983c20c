//! A user's identifier: the one place that knows raw identifiers and case.

use std::{cell::OnceCell, fmt};

use heck::ToSnakeCase;
use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;

#[derive(Clone)]
pub(crate) struct Name {
    ident: Ident,
    written: String,
    snake_case: OnceCell<String>,
}

impl Name {
    pub(crate) fn new(ident: Ident) -> Self {
        Self {
            written: ident.to_string(),
            ident,
            snake_case: OnceCell::new(),
        }
    }

    /// The name without any `r#`.
    pub(crate) fn as_str(&self) -> &str {
        self.written.strip_prefix("r#").unwrap_or(&self.written)
    }

    /// The name as code has to spell it.
    pub(crate) fn as_written(&self) -> &str {
        &self.written
    }

    pub(crate) fn snake_case(&self) -> &str {
        self.snake_case.get_or_init(|| {
            let snake = self.as_str().to_snake_case();
            // Nothing is left of a name such as `__`.
            if snake.is_empty() {
                self.as_str().to_owned()
            } else {
                snake
            }
        })
    }

    pub(crate) fn span(&self) -> Span {
        self.ident.span()
    }

    /// Points at the user's name, so that editors and errors lead there, but belongs to the macro,
    /// so that the user's lints pass over it.
    pub(crate) fn generated_span(&self) -> Span {
        Span::call_site().located_at(self.ident.span())
    }

    /// The same name, for a generated item. A use of the author's own item takes the name as it is:
    /// rust-analyzer would take this one for a part of the attribute, and rename that.
    pub(crate) fn generated(&self) -> Ident {
        let mut ident = self.ident.clone();
        ident.set_span(self.generated_span());
        ident
    }

    /// The name of a generated item that starts with `prefix`, such as `maybe_gate`.
    pub(crate) fn prefixed(&self, prefix: &str) -> Ident {
        Ident::new(&format!("{prefix}{self}"), self.generated_span())
    }

    /// The name in snake case, as a method.
    pub(crate) fn method(&self) -> Ident {
        let snake = self.snake_case();
        let span = self.generated_span();
        match snake {
            // These keywords have no raw form.
            "self" | "super" | "crate" => Ident::new(&format!("{snake}_"), span),
            // Without its underscore, `_1` would be no identifier.
            _ if self.written.starts_with('_') => Ident::new(&format!("_{snake}"), span),
            // A lane called `Loop` gives a keyword, and the raw form does no harm to other names.
            _ => Ident::new_raw(snake, span),
        }
    }
}

/// Names are equal wherever they were written, and `r#gate` is `gate`.
impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl ToTokens for Name {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.ident.to_tokens(tokens);
    }
}
