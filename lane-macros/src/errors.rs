//! Gathers every mistake in a declaration, so that one run reports them all.

use proc_macro2::TokenStream;
use quote::ToTokens;

#[derive(Default)]
pub(crate) struct Errors(Vec<syn::Error>);

impl Errors {
    /// `help` says what to write. Stable Rust has no notes for macros, so it is a second line.
    pub(crate) fn report(&mut self, at: &dyn ToTokens, message: &str, help: &str) {
        let text = format!("{message}\nhelp: {help}");
        self.0.push(syn::Error::new_spanned(at, text));
    }

    /// Reports a syntax error as part of `subject`.
    pub(crate) fn unreadable(&mut self, error: &syn::Error, subject: &str, help: &str) {
        let text = format!("{subject} cannot be read: {error}\nhelp: {help}");
        self.0.push(syn::Error::new(error.span(), text));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn into_tokens(self) -> TokenStream {
        self.0.iter().map(syn::Error::to_compile_error).collect()
    }
}

/// The words in backticks, as a sentence lists them: "`a`, `b` and `c`".
pub(crate) fn list(words: &[&str], conjunction: &str) -> String {
    match words {
        [] => "none".to_owned(),
        [only] => format!("`{only}`"),
        [rest @ .., last] => format!("`{}` {conjunction} `{last}`", rest.join("`, `")),
    }
}
