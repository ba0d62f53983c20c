//! Keeps the grouping of `macro_rules!` fragments.
//!
//! rustc hands `$n` over in invisible delimiters, and ignores those when they come back, so that
//! `$n * 2` would turn into `1 + 1 * 2`: <https://github.com/rust-lang/rust/issues/67062>. It keeps
//! them inside a group that a macro has not taken apart, such as a function's body.

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use syn::buffer::Cursor;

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
    let regroup = |(index, token): (usize, &TokenTree)| {
        let TokenTree::Group(group) = token else {
            return token.clone();
        };
        let (mut delimiter, mut span) = (group.delimiter(), group.span());
        if delimiter == Delimiter::None {
            delimiter = delimiter_for(group, &tokens[..index], &tokens[index + 1..]);
            // As ours, these delimiters set off none of the author's lints.
            span = Span::call_site().located_at(span);
        }
        let inside = match depth {
            Depth::Throughout => keep_grouping(group.stream(), depth),
            Depth::TopLevel if delimiter == group.delimiter() => return token.clone(),
            Depth::TopLevel => group.stream(),
        };
        let mut group = Group::new(delimiter, inside);
        group.set_span(span);
        group.into()
    };
    tokens.iter().enumerate().map(regroup).collect()
}

fn delimiter_for(fragment: &Group, before: &[TokenTree], after: &[TokenTree]) -> Delimiter {
    let inside = fragment.stream();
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
    let (left, right) = (sign(before.last()), sign(after.first()));
    let is_generic_argument = matches!((left, right), ('<', '>' | ',') | (',' | '=', '>'));
    if is_whole || !(binds_what_follows(before) || binds_what_precedes(after)) {
        Delimiter::None
    } else if is_generic_argument && syn::parse2::<syn::Type>(inside).is_err() {
        Delimiter::Brace
    } else {
        Delimiter::Parenthesis
    }
}

fn is_item(first: &TokenTree, last: &TokenTree) -> bool {
    const STARTS: [&str; 7] = ["enum", "impl", "mod", "pub", "struct", "trait", "fn"];
    let has_body = matches!(last, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
    let starts_one = sign(Some(first)) == '#' || STARTS.contains(&first.to_string().as_str());
    sign(Some(last)) == ';' || has_body && starts_one
}

fn sign(token: Option<&TokenTree>) -> char {
    match token {
        Some(TokenTree::Punct(punct)) => punct.as_char(),
        _ => ' ',
    }
}

/// Whether `before` ends in an operator, or in a reference's `mut` or lifetime.
fn binds_what_follows(before: &[TokenTree]) -> bool {
    let second_last = sign(before.iter().nth_back(1));
    match (before.last(), sign(before.last())) {
        (Some(TokenTree::Ident(word)), _) => {
            second_last == '\'' || word == "mut" || word == "const" && second_last == '*'
        }
        (_, '>') => !matches!(second_last, '-' | '='),
        (Some(TokenTree::Punct(_)), '=') => {
            let joint = |it: &TokenTree| matches!(it, TokenTree::Punct(it) if it.spacing() == Spacing::Joint);
            "=!<>.".contains(second_last) && before.iter().nth_back(1).is_some_and(joint)
        }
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
