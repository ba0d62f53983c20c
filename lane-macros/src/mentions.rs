//! Finds where an expression of the author's names `context` or `parent`.
//!
//! That decides what a lane's `builder` takes, so it has to be read from the tokens. A field, a path
//! or a variable of the expression's own that has the same name does not count.

use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};

use crate::tokens::{delimiter, sign};

/// The first use of a variable that an expression does not bind itself.
#[derive(Clone)]
pub(crate) struct Mention {
    /// A parameter takes this span, so that it is visible there under `macro_rules!` hygiene too.
    pub(crate) ident: Ident,
    /// A field or a method follows, so it is no function or constant of the author's.
    pub(crate) is_surely_a_variable: bool,
    /// Parentheses follow, so it may be a function of the author's.
    pub(crate) is_called: bool,
}

/// What the first appearance of a name is.
enum Found {
    Use(Mention),
    /// The expression makes a variable of its own, which later appearances are taken to mean.
    Binding,
}

pub(crate) fn first(name: &str, expression: &TokenStream) -> Option<Mention> {
    match search(name, expression.clone(), false)? {
        Found::Use(mention) => Some(mention),
        Found::Binding => None,
    }
}

fn search(name: &str, tokens: TokenStream, in_macro: bool) -> Option<Found> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    // Between a closure's bars, or between `let` and its `=`, a name is being bound.
    let mut pattern_ends_at = None;
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        let after = &tokens[index + 1..];
        let found = match token {
            TokenTree::Punct(punct) if pattern_ends_at == Some(punct.as_char()) => {
                pattern_ends_at = None;
                None
            }
            TokenTree::Punct(punct) if punct.as_char() == '|' && opens_a_closure(before) => {
                pattern_ends_at = Some('|');
                None
            }
            TokenTree::Ident(ident) if ident == "let" => {
                pattern_ends_at = Some('=');
                None
            }
            TokenTree::Ident(ident) if ident == name && pattern_ends_at.is_some() => {
                Some(Found::Binding)
            }
            TokenTree::Ident(ident) if ident == name => variable(ident, before, after),
            TokenTree::Group(group) => {
                let is_macro_call = sign(before.last()) == Some('!');
                let inside = search(name, group.stream(), in_macro || is_macro_call);
                match pattern_ends_at {
                    Some(_) => inside.map(|_| Found::Binding),
                    None => inside,
                }
            }
            TokenTree::Literal(literal) if in_macro && is_formatted(name, &literal.to_string()) => {
                Some(Found::Use(Mention {
                    ident: Ident::new(name, literal.span()),
                    is_surely_a_variable: false,
                    is_called: false,
                }))
            }
            _ => None,
        };
        if found.is_some() {
            return found;
        }
    }
    None
}

/// `None` if the tokens around `ident` show that it is no variable.
fn variable(ident: &Ident, before: &[TokenTree], after: &[TokenTree]) -> Option<Found> {
    let previous = sign(before.last());
    let second_previous = sign(before.iter().nth_back(1));
    // After two dots it ends a range, or is the base of a struct.
    let is_field = previous == Some('.') && second_previous != Some('.');
    let ends_a_path = previous == Some(':') && second_previous == Some(':');
    let is_lifetime = previous == Some('\'');

    let next = sign(after.first());
    let is_label_or_module = next == Some(':');
    let is_macro = next == Some('!') && sign(after.get(1)) != Some('=');
    if is_field || ends_a_path || is_lifetime || is_label_or_module || is_macro {
        return None;
    }
    let is_called = delimiter(after.first()) == Some(Delimiter::Parenthesis);
    Some(Found::Use(Mention {
        ident: ident.clone(),
        is_surely_a_variable: next == Some('.'),
        is_called,
    }))
}

/// After an operand a bar is an operator, and so is the second bar of `||`.
fn opens_a_closure(before: &[TokenTree]) -> bool {
    match before.last() {
        None => true,
        Some(TokenTree::Ident(word)) => word == "move" || word == "async",
        Some(TokenTree::Punct(punct)) => match punct.as_char() {
            '|' => punct.spacing() == Spacing::Alone,
            other => other != '?',
        },
        Some(TokenTree::Group(_) | TokenTree::Literal(_)) => false,
    }
}

/// Whether a format string captures the variable, as `"{context:?}"` does.
fn is_formatted(name: &str, literal: &str) -> bool {
    let unescaped = literal.replace("{{", "");
    unescaped.contains(&format!("{{{name}}}")) || unescaped.contains(&format!("{{{name}:"))
}

#[cfg(test)]
#[test]
fn only_a_free_variable_counts() {
    let uses = [
        "context",
        "&context.client",
        "f(1, context)",
        "Port { context }",
        "Port { inner: context }",
        "Port { ..context }",
        "0..context.depth",
        "context != NONE",
        "a || context.on",
        "a | context.bits | b",
        "|| context.on",
        "list.iter().map(|item| context.find(item))",
        "{ let a = context; a }",
        "format!(\"{context:?}\")",
    ];
    let others = [
        "host.context",
        "context::default()",
        "host::context",
        "context!()",
        "Port { context: 1 }",
        "&'context A",
        "f(|context| context.on)",
        "f(move |(a, context)| context.on)",
        "{ let context = 1; context }",
        "\"{context}\"",
        "format!(\"{{context}}\")",
    ];
    for source in uses.into_iter().chain(others) {
        let found = first("context", &source.parse().unwrap());
        assert_eq!(found.is_some(), uses.contains(&source), "{source}");
    }
}
