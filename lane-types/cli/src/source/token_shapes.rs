//! Tells places, lists and literals by the tokens around them, without parsing.

use super::tokens::Token::{self, Braces, Joint, Mark, Parentheses, Word};

/// The tokens up to the end of the place that an `=` assigns to, and none if it assigns nothing.
pub(super) fn assigned_place<'a>(
    before: &'a [Token],
    equals: &Token,
    after: &[Token],
) -> &'a [Token] {
    let begins_an_operator = matches!(
        (equals, after),
        (Joint(_), [Mark('=' | '>') | Joint('=' | '>'), ..])
    );
    let ends_an_operator = matches!(before, [.., Joint('=' | '!' | '<' | '>' | '.')]);
    match before {
        _ if begins_an_operator || ends_an_operator => &[],
        // The `|` of `|=` is no part of the place.
        [place @ .., Joint(_)] | place => place,
    }
}

/// The place that follows a `&mut`.
pub(super) fn borrowed_place(tokens: &[Token]) -> &[Token] {
    let start = tokens
        .iter()
        .take_while(|token| matches!(token, Mark('*') | Joint('*')))
        .count();
    let place = &tokens[start..];
    let length = place
        .iter()
        .take_while(|token| match token {
            Mark(mark) | Joint(mark) => matches!(mark, '.' | '?' | ':'),
            Braces(_) => false,
            _ => true,
        })
        .count();
    // A keyword may follow, as in `&mut a.b as …` or `… else {`.
    let keyword = place[..length]
        .windows(2)
        .position(|pair| matches!(pair, [Word(_) | Parentheses(_), Word(_)]));
    &place[..keyword.map_or(length, |position| position + 1)]
}

/// What lies between commas.
pub(super) fn entries(list: &[Token]) -> impl Iterator<Item = &[Token]> {
    list.split(|token| matches!(token, Mark(',') | Joint(',')))
        .filter(|entry| !entry.is_empty())
}

pub(super) fn looks_like_fields(braced: &[Token]) -> bool {
    matches!(
        braced,
        [Word(_)] | [Word(_), Mark(':' | ','), ..] | [Joint('.') | Mark('#'), ..]
    )
}

pub(super) fn is_a_pattern(fields: &[Token], following: &[Token]) -> bool {
    matches!(fields, [.., Joint('.'), Mark('.')])
        || matches!(following, [Mark('=' | '|') | Joint('='), ..])
}

pub(super) fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}
