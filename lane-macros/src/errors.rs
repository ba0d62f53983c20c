//! Gathers every mistake in a declaration, so that one run reports them all, and each once.
//!
//! [`Excuse`] explains how the stages carry on after a mistake.

use std::borrow::Cow;

use proc_macro2::TokenStream;
use quote::ToTokens;

/// Proof that an error has been reported. It excuses a part of the declaration from further checks.
///
/// No stage stops at a mistake. The author should see every mistake at once, and their editor needs
/// the builders while the declaration is half typed. But a mistake leaves a gap, such as a posture
/// that could not be read, and a later check would report that gap as a second mistake.
///
/// So the code that reports an error puts the `Excuse` that it gets back on the part with the gap,
/// in a field called `excuse`. Whatever would stumble over the gap looks there first:
///
/// | Excused part | What may be wrong with it | What is passed over |
/// |---|---|---|
/// | An attribute's `Args` | An argument was lost | A key or a name that seems to be missing |
/// | The `Slots` or the `Lanes` | A field or a variant was lost | A capability or a lane that seems unknown |
/// | A `Capability` | Its type or its options | All its cells, whose setters then take any call |
/// | A `Lane` | A posture, an escape or its host was lost | Any of those that seems to be missing |
/// | A lane's `Parents` | A parent was lost | The comparison of children with their parents |
/// | The whole `Matrix` | Anything | The bodies of generated functions, which become `loop {}` |
///
/// A small part is replaced instead. An excused cell or posture is `None`, an excused text is empty,
/// an excused expression has any type, and an excused type takes any value.
///
/// Only [`Errors`] makes an `Excuse`, so a part that has one belongs to a build that fails.
#[derive(Clone, Copy)]
pub(crate) struct Excuse(());

#[derive(Default)]
pub(crate) struct Errors(Vec<syn::Error>);

impl Errors {
    /// `help` says what to write. Stable Rust has no notes for macros, so it is a second line.
    pub(crate) fn report(&mut self, at: &dyn ToTokens, message: &str, help: &str) -> Excuse {
        let text = format!("{message}\nhelp: {help}");
        self.0.push(syn::Error::new_spanned(at, text));
        Excuse(())
    }

    /// Reports a syntax error as part of `subject`.
    pub(crate) fn unreadable(&mut self, error: &syn::Error, subject: &str, help: &str) -> Excuse {
        let text = format!("{subject} cannot be read: {error}\nhelp: {help}");
        self.0.push(syn::Error::new(error.span(), text));
        Excuse(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An excuse, if any error has been reported so far.
    pub(crate) fn excuse(&self) -> Option<Excuse> {
        (!self.is_empty()).then_some(Excuse(()))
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
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_control() || changes_layout(character) {
            escaped.extend(character.escape_unicode());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

/// Unicode's marks of direction, and its separators of lines and paragraphs.
fn changes_layout(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
