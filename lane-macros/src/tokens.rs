//! Walks over the user's tokens.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::quote;

/// Code that has none of the author's spans. A macro is built without optimisation and rustc's lexer
/// with it, so where there is much of it, this is about twice as fast as `quote!`.
pub(crate) fn from_text(code: &str) -> TokenStream {
    // proc-macro2 would run a lexer of its own first. Unit tests have only that one.
    let tokens = if proc_macro::is_available() {
        code.parse::<proc_macro::TokenStream>().ok().map(Into::into)
    } else {
        code.parse().ok()
    };
    tokens.expect("generated code is well formed")
}

/// The token's character, if there is a token and it is punctuation.
pub(crate) fn sign(token: Option<&TokenTree>) -> Option<char> {
    match token? {
        TokenTree::Punct(punct) => Some(punct.as_char()),
        _ => None,
    }
}

/// Whether the token is punctuation that makes one operator with the next, as the `<` of `<=` does.
pub(crate) fn is_joint(token: Option<&TokenTree>) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint)
}

pub(crate) fn is_comma(token: &TokenTree) -> bool {
    sign(Some(token)) == Some(',')
}

/// The token's delimiter, if there is a token and it is a group.
pub(crate) fn delimiter(token: Option<&TokenTree>) -> Option<Delimiter> {
    match token? {
        TokenTree::Group(group) => Some(group.delimiter()),
        _ => None,
    }
}

/// Visits each identifier that a scope resolves: the first of a path, and no lifetime or field.
pub(crate) fn each_path_start(tokens: TokenStream, visit: &mut dyn FnMut(Ident)) {
    // The signs of the last two tokens.
    let mut before = [None; 2];
    for token in tokens {
        let own_sign = sign(Some(&token));
        let is_resolved_elsewhere =
            matches!(before, [Some(':'), Some(':')] | [_, Some('\'' | '.')]);
        match token {
            TokenTree::Group(group) => each_path_start(group.stream(), visit),
            TokenTree::Ident(ident) if !is_resolved_elsewhere => visit(ident),
            _ => {}
        }
        before = [before[1], own_sign];
    }
}

pub(crate) fn names_self(tokens: &TokenStream) -> bool {
    let mut found = false;
    each_path_start(tokens.clone(), &mut |ident| found |= ident == "Self");
    found
}

/// Whether the tokens have the lifetime that is written as a tick and `name`.
pub(crate) fn names_lifetime(tokens: TokenStream, name: &Ident) -> bool {
    let mut after_tick = false;
    for token in tokens {
        match &token {
            TokenTree::Ident(ident) if after_tick && ident == name => return true,
            TokenTree::Group(group) if names_lifetime(group.stream(), name) => return true,
            _ => after_tick = sign(Some(&token)) == Some('\''),
        }
    }
    false
}

/// Writes `Self` out, since it means another type where the tokens are going.
pub(crate) fn replace_self(tokens: TokenStream, with: &TokenStream) -> TokenStream {
    let mut replaced = TokenStream::new();
    let mut in_lifetime = false;
    for token in tokens {
        let is_tick = sign(Some(&token)) == Some('\'');
        match token {
            TokenTree::Ident(ident) if !in_lifetime && ident == "Self" => {
                replaced.extend(with.clone());
            }
            TokenTree::Group(group) => {
                replaced.extend(with_stream(&group, replace_self(group.stream(), with)));
            }
            other => replaced.extend([other]),
        }
        in_lifetime = is_tick;
    }
    replaced
}

/// Rewrites each path that starts with `self` or `super`, for code that goes two modules deeper.
pub(crate) fn two_modules_down(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut rewritten = TokenStream::new();
    for (index, token) in tokens.iter().enumerate() {
        let starts_a_path =
            starts_with_colons(&tokens[index + 1..]) && !ends_with_colons(&tokens[..index]);
        rewritten.extend(match token {
            TokenTree::Ident(word) if starts_a_path && word == "self" => quote!(super::super),
            TokenTree::Ident(word) if starts_a_path && word == "super" => {
                quote!(super::super::#word)
            }
            TokenTree::Group(group) => with_stream(group, two_modules_down(group.stream())),
            other => other.clone().into(),
        });
    }
    rewritten
}

fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    sign(tokens.first()) == Some(':') && sign(tokens.get(1)) == Some(':')
}

fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    tokens
        .last_chunk::<2>()
        .is_some_and(|last_two| starts_with_colons(last_two) && is_joint(last_two.first()))
}

fn with_stream(group: &Group, stream: TokenStream) -> TokenStream {
    let mut changed = Group::new(group.delimiter(), stream);
    changed.set_span(group.span());
    TokenTree::Group(changed).into()
}
