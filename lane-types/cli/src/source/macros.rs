//! Finds the code in a macro call's input, whose grammar only the macro knows.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Block, Expr, Item, Macro, Stmt, Token};

/// Their input is not run.
const QUOTING: [&str; 6] = [
    "quote",
    "quote_spanned",
    "parse_quote",
    "stringify",
    "cfg",
    "concat",
];

/// After their first argument comes a pattern, which can look like a literal.
const MATCHING: [&str; 3] = ["matches", "assert_matches", "debug_assert_matches"];

/// Each failed attempt to parse may have read all the rest, so the attempts are bounded.
const MAX_GROUP_DEPTH: usize = 16;

pub(crate) fn name(call: &Macro) -> String {
    let last = call.path.segments.last();
    last.map_or_else(String::new, |segment| segment.ident.to_string())
}

/// The input's expressions and statements, in order, with whatever lies between them left out.
pub(crate) fn statements(call: &Macro) -> Vec<Stmt> {
    let name = name(call);
    if QUOTING.contains(&name.as_str()) {
        return Vec::new();
    }
    let mut found = Vec::new();
    match call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
        Ok(list) => found.extend(list.into_iter().map(|entry| Stmt::Expr(entry, None))),
        Err(_) => salvage(call.tokens.clone(), 0, &mut found),
    }
    if MATCHING.contains(&name.as_str()) {
        found.truncate(1);
    }
    found
}

/// The items in a call such as `cfg_rt! { … }` or `cfg_if! { if … { … } }`, if it holds any.
pub(super) fn items(call: &Macro) -> Option<Vec<Item>> {
    let parse = |tokens| syn::parse2::<syn::File>(tokens).ok().map(|file| file.items);
    if !["cfg_if", "cfg_select"].contains(&name(call).as_str()) {
        return parse(call.tokens.clone());
    }
    let mut items = Vec::new();
    for token in call.tokens.clone() {
        if let TokenTree::Group(group) = token
            && group.delimiter() == Delimiter::Brace
        {
            items.extend(parse(group.stream())?);
        }
    }
    Some(items)
}

/// Every identifier, however deep.
pub(crate) fn words(tokens: TokenStream) -> Vec<String> {
    let mut words = Vec::new();
    let mut streams = vec![tokens];
    while let Some(stream) = streams.pop() {
        for token in stream {
            match token {
                TokenTree::Ident(word) => words.push(word.to_string()),
                TokenTree::Group(group) => streams.push(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
    }
    words
}

/// The identifiers at the top that are no part of a longer expression such as `a.b`.
pub(crate) fn bare_words(tokens: TokenStream) -> Vec<String> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is_dot = |position: usize| matches!(tokens.get(position), Some(TokenTree::Punct(punct)) if punct.as_char() == '.');
    let mut words = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        if let TokenTree::Ident(word) = token
            && !is_dot(position + 1)
            && !position.checked_sub(1).is_some_and(is_dot)
        {
            words.push(word.to_string());
        }
    }
    words
}

fn salvage(tokens: TokenStream, depth: usize, found: &mut Vec<Stmt>) {
    if let Ok(statements) = Block::parse_within.parse2(tokens.clone()) {
        found.extend(statements);
        return;
    }
    let pick_out = |input: ParseStream<'_>| {
        while !input.is_empty() {
            let attempt = input.fork();
            if let Ok(expression) = Expr::parse_with_earlier_boundary_rule(&attempt) {
                input.advance_to(&attempt);
                found.push(Stmt::Expr(expression, None));
            } else if let TokenTree::Group(group) = input.parse()?
                && depth < MAX_GROUP_DEPTH
            {
                salvage(group.stream(), depth + 1, found);
            }
        }
        Ok(())
    };
    // What was found before an error still counts.
    let _ = pick_out.parse2(tokens);
}
