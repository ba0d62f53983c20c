//! Takes the functions' bodies out of a file's tokens.
//!
//! Bodies are most of a file, and a command needs the syntax of only a few. So syn is given the
//! file with each body empty, and the index reads a body's leads from its tokens.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Block;

/// The tokens of each body, by the byte at which it starts.
#[derive(Default)]
pub(super) struct Bodies(HashMap<usize, TokenStream>);

impl Bodies {
    /// Gives the items with their functions' bodies empty.
    pub(super) fn take_from(&mut self, items: TokenStream) -> TokenStream {
        let mut heading = Heading::default();
        let mut kept = Vec::new();
        for token in items {
            let opens = heading.opens;
            let is_last = heading.ends_with(&token);
            if is_last {
                heading = Heading::default();
            }
            kept.push(match token {
                TokenTree::Group(braces) if is_last => self.emptied(braces, opens).into(),
                other => other,
            });
        }
        kept.into_iter().collect()
    }

    fn emptied(&mut self, braces: Group, opens: Option<Opens>) -> Group {
        let Some(opens @ (Opens::Body | Opens::Items)) = opens else {
            return braces;
        };
        let span = braces.span();
        let inner = contents(braces);
        let left = if opens == Opens::Body {
            self.0.insert(span.byte_range().start, inner);
            TokenStream::new()
        } else {
            self.take_from(inner)
        };
        let mut braces = Group::new(Delimiter::Brace, left);
        braces.set_span(span);
        braces
    }

    /// A function in a macro's input has kept its statements.
    pub(super) fn tokens_of(&mut self, body: &Block) -> TokenStream {
        let start = body.brace_token.span.join().byte_range().start;
        let taken = self.0.remove(&start);
        taken.unwrap_or_else(|| body.to_token_stream())
    }
}

#[expect(
    clippy::needless_pass_by_value,
    reason = "tokens that the group still shared would be copied to be read"
)]
pub(super) fn contents(group: Group) -> TokenStream {
    group.stream()
}

/// Finds where an item ends, one token at a time.
#[derive(Default)]
pub(super) struct Heading {
    /// What the first keyword that tells says of the item's braces.
    opens: Option<Opens>,
    /// Braces between `<` and `>` are a constant.
    open_angles: usize,
    /// The `fn` of `const F: fn() = …` begins no function.
    is_in_a_type: bool,
    /// The first character of an operator such as `->`, if that was the last token.
    joined_to: Option<char>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Opens {
    Body,
    Items,
    /// Fields, variants or a macro's input.
    Other,
    /// The item goes on to its `;`, as `use` and `const` do.
    Nothing,
}

impl Heading {
    pub(super) fn ends_with(&mut self, token: &TokenTree) -> bool {
        let joined_to = self.joined_to.take();
        match token {
            TokenTree::Ident(word) if self.opens.is_none() && !self.is_in_a_type => {
                self.opens = match word.to_string().as_str() {
                    "fn" => Some(Opens::Body),
                    "mod" | "impl" | "trait" => Some(Opens::Items),
                    "struct" | "enum" => Some(Opens::Other),
                    "use" | "static" | "type" => Some(Opens::Nothing),
                    _ => None,
                };
            }
            TokenTree::Punct(punct) => {
                self.joined_to = (punct.spacing() == Spacing::Joint).then(|| punct.as_char());
                match punct.as_char() {
                    ';' => return true,
                    ':' => self.is_in_a_type = true,
                    // `const` may begin a function, so a constant is known by its `=`.
                    '=' if self.opens.is_none() => self.opens = Some(Opens::Nothing),
                    '<' => self.open_angles += 1,
                    '>' if joined_to != Some('-') => {
                        self.open_angles = self.open_angles.saturating_sub(1);
                    }
                    _ => {}
                }
            }
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                return self.open_angles == 0 && self.opens != Some(Opens::Nothing);
            }
            _ => {}
        }
        false
    }
}
