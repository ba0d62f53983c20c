//! Gathers every mistake in a declaration, so that one run reports them all.

use std::borrow::Cow;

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

/// The text with an escape for each control character, and each mark that reorders the text near it.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let escape = |c: char| {
        if steers(c) {
            c.escape_unicode().to_string()
        } else {
            c.to_string()
        }
    };
    text.chars().map(escape).collect()
}
