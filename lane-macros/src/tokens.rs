//! Walks over the user's tokens.

use proc_macro2::{Group, Ident, Spacing, TokenStream, TokenTree};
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

/// Visits each identifier that a scope resolves: the first of a path, and no lifetime or field.
pub(crate) fn each_path_start(tokens: TokenStream, visit: &mut dyn FnMut(Ident)) {
    let mut before = [' '; 2];
    for token in tokens {
        let mut punct = ' ';
        match token {
            TokenTree::Group(group) => each_path_start(group.stream(), visit),
            TokenTree::Punct(it) => punct = it.as_char(),
            TokenTree::Ident(ident) if !matches!(before, [':', ':'] | [_, '\'' | '.']) => {
                visit(ident);
            }
            TokenTree::Ident(_) | TokenTree::Literal(_) => {}
        }
        before = [before[1], punct];
    }
}

pub(crate) fn names_self(tokens: &TokenStream) -> bool {
    let mut found = false;
    each_path_start(tokens.clone(), &mut |ident| found |= ident == "Self");
    found
}

/// Writes `Self` out, since it means another type where the tokens are going.
pub(crate) fn replace_self(tokens: TokenStream, with: &TokenStream) -> TokenStream {
    let (mut replaced, mut in_lifetime) = (TokenStream::new(), false);
    for token in tokens {
        let is_tick = matches!(&token, TokenTree::Punct(it) if it.as_char() == '\'');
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
    let is_colon = |token: Option<&TokenTree>| matches!(token, Some(TokenTree::Punct(it)) if it.as_char() == ':');
    let tokens: Vec<_> = tokens.into_iter().collect();
    let rewrite = |(index, token): (usize, &TokenTree)| {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        let is_joint = matches!(before.iter().nth_back(1), Some(TokenTree::Punct(it)) if it.spacing() == Spacing::Joint);
        let continues_a_path =
            is_colon(before.last()) && is_colon(before.iter().nth_back(1)) && is_joint;
        let starts_a_path = is_colon(after.first()) && is_colon(after.get(1)) && !continues_a_path;
        match token {
            TokenTree::Ident(it) if starts_a_path && it == "self" => quote!(super::super),
            TokenTree::Ident(it) if starts_a_path && it == "super" => quote!(super::super::#it),
            TokenTree::Group(group) => with_stream(group, two_modules_down(group.stream())),
            other => other.clone().into(),
        }
    };
    tokens.iter().enumerate().map(rewrite).collect()
}

fn with_stream(group: &Group, stream: TokenStream) -> TokenStream {
    let mut changed = Group::new(group.delimiter(), stream);
    changed.set_span(group.span());
    TokenTree::Group(changed).into()
}
