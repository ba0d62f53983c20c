//! Keeps the grouping of `macro_rules!` fragments.
//!
//! rustc hands `$n` over in invisible delimiters, and ignores those when they come back, so that
//! `$n * 2` would turn into `1 + 1 * 2`: <https://github.com/rust-lang/rust/issues/67062>. It keeps
//! them inside a group that a macro has not taken apart, such as a function's body.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::buffer::Cursor;

use crate::tokens::{self, is_joint};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Leaves every group as it is.
    TopLevel,
    Throughout,
}

/// Whether there is a fragment among the tokens, at any depth.
pub(crate) fn any_in(mut cursor: Cursor<'_>) -> bool {
    loop {
        cursor = match cursor.any_group() {
            Some((_, Delimiter::None, ..)) => return true,
            Some((inside, ..)) if any_in(inside) => return true,
            Some((.., after)) => after,
            None => match cursor.token_tree() {
                Some((_, after)) => after,
                None => return false,
            },
        };
    }
}

/// Gives real delimiters to each fragment that a neighbour could otherwise take a part of.
pub(crate) fn keep_grouping(tokens: TokenStream, depth: Depth) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut regrouped = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        regrouped.push(match token {
            TokenTree::Group(group) => {
                regroup(group, &tokens[..index], &tokens[index + 1..], depth).into()
            }
            other => other.clone(),
        });
    }
    TokenStream::from_iter(regrouped)
}

fn regroup(group: &Group, before: &[TokenTree], after: &[TokenTree], depth: Depth) -> Group {
    let mut delimiter = group.delimiter();
    let mut span = group.span();
    if delimiter == Delimiter::None {
        delimiter = delimiter_for(group, before, after);
        // As ours, these delimiters set off none of the author's lints.
        span = Span::call_site().located_at(span);
    }
    let inside = match depth {
        Depth::Throughout => keep_grouping(group.stream(), depth),
        // rustc keeps the fragments inside a group only if it gets the very same group back.
        Depth::TopLevel if delimiter == group.delimiter() => return group.clone(),
        Depth::TopLevel => group.stream(),
    };
    let mut regrouped = Group::new(delimiter, inside);
    regrouped.set_span(span);
    regrouped
}

/// The delimiters that a fragment needs between these neighbours.
fn delimiter_for(fragment: &Group, before: &[TokenTree], after: &[TokenTree]) -> Delimiter {
    let inside = fragment.stream();
    // Whether no neighbour could take a part of it.
    let is_whole = match &inside.clone().into_iter().collect::<Vec<_>>()[..] {
        [TokenTree::Group(inner)] if inner.delimiter() == Delimiter::None => {
            return delimiter_for(inner, before, after);
        }
        [] | [_] => true,
        [tick, _] if sign(Some(tick)) == '\'' => true,
        // A negative number may be a pattern, and only a method call would take its sign off.
        [minus, TokenTree::Literal(_)] if sign(Some(minus)) == '-' => {
            sign(after.first()) != '.' || sign(after.get(1)) == '.'
        }
        [first, .., last] if is_item(first, last) => true,
        _ => {
            syn::parse2::<syn::Path>(inside.clone()).is_ok()
                || syn::parse2::<syn::Visibility>(inside.clone()).is_ok()
        }
    };
    let neighbours = (sign(before.last()), sign(after.first()));
    let is_generic_argument = matches!(neighbours, ('<', '>' | ',') | (',' | '=', '>'));
    if is_whole || !(binds_what_follows(before) || binds_what_precedes(after)) {
        Delimiter::None
    } else if is_generic_argument && syn::parse2::<syn::Type>(inside).is_err() {
        // An expression as a const argument needs braces.
        Delimiter::Brace
    } else {
        Delimiter::Parenthesis
    }
}

fn is_item(first: &TokenTree, last: &TokenTree) -> bool {
    const STARTS: [&str; 7] = ["enum", "impl", "mod", "pub", "struct", "trait", "fn"];
    let has_body = tokens::delimiter(Some(last)) == Some(Delimiter::Brace);
    let starts_one = sign(Some(first)) == '#' || STARTS.contains(&first.to_string().as_str());
    sign(Some(last)) == ';' || has_body && starts_one
}

/// The token's character if it is punctuation, and otherwise a space, which is in no list of signs.
fn sign(token: Option<&TokenTree>) -> char {
    tokens::sign(token).unwrap_or(' ')
}

/// Whether `before` ends in an operator, or in a reference's `mut` or lifetime.
fn binds_what_follows(before: &[TokenTree]) -> bool {
    let second_last = sign(before.iter().nth_back(1));
    match (before.last(), sign(before.last())) {
        (Some(TokenTree::Ident(word)), _) => {
            second_last == '\'' || word == "mut" || word == "const" && second_last == '*'
        }
        // An arrow is no operator.
        (_, '>') => !matches!(second_last, '-' | '='),
        // A comparison or `..=` binds, and an assignment does not.
        (_, '=') => "=!<>.".contains(second_last) && is_joint(before.iter().nth_back(1)),
        (_, last) => "+-*/%^&|!<.@".contains(last),
    }
}

/// Whether `after` starts with an operator, a cast, a call, an index or a block.
fn binds_what_precedes(after: &[TokenTree]) -> bool {
    match (after.first(), sign(after.first())) {
        (Some(TokenTree::Ident(word)), _) => word == "as",
        (Some(TokenTree::Group(group)), _) => group.delimiter() != Delimiter::None,
        (_, '=' | '!') => sign(after.get(1)) == '=',
        (_, first) => "+-*/%^&|<>.?".contains(first),
    }
}
