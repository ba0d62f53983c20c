//! A body's tokens in a form that slice patterns can match, with the items in it set aside.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::Attribute;
use syn::parse::Parser;

use super::Tests;
use super::bodies::{Heading, contents};
use super::types::{is_among, plain};

/// Each begins an item wherever it begins a statement.
const ITEM_WORDS: [&str; 10] = [
    "use", "fn", "struct", "enum", "impl", "trait", "mod", "type", "pub", "extern",
];
/// Each begins an item if a word follows, and otherwise a block or a closure.
const QUALIFIERS: [&str; 4] = ["const", "static", "async", "unsafe"];

pub(super) enum Token {
    Word(String),
    /// An operator, or its last character.
    Mark(char),
    /// A character with more punctuation directly after it.
    Joint(char),
    Literal,
    Parentheses(Vec<Token>),
    Brackets(Vec<Token>),
    Braces(Vec<Token>),
}

pub(super) struct Body {
    pub(super) code: Vec<Token>,
    /// The items that it declares, at any depth. They are indexed by themselves.
    pub(super) items: TokenStream,
}

impl Body {
    pub(super) fn new(tokens: TokenStream, tests: Tests) -> Self {
        let mut reader = Reader {
            tests,
            items: TokenStream::new(),
        };
        Self {
            code: reader.read(tokens, Within::Block),
            items: reader.items,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Block,
    Expression,
    /// What looks like an item here may be anything.
    Macro,
}

struct Reader {
    tests: Tests,
    items: TokenStream,
}

impl Reader {
    fn read(&mut self, tokens: TokenStream, within: Within) -> Vec<Token> {
        let mut rest = Vec::from_iter(tokens).into_iter();
        let mut code = Vec::with_capacity(rest.len());
        loop {
            let starts_a_statement = within == Within::Block
                && matches!(
                    code.last(),
                    None | Some(Token::Mark(';') | Token::Joint(';') | Token::Braces(_))
                );
            if starts_a_statement && self.set_aside(&mut rest) {
                continue;
            }
            let Some(token) = rest.next() else {
                return code;
            };
            let is_for_a_macro = within == Within::Macro
                || matches!(code[..], [.., Token::Word(_), Token::Mark('!')]);
            code.push(self.token(token, is_for_a_macro));
        }
    }

    fn token(&mut self, token: TokenTree, is_for_a_macro: bool) -> Token {
        match token {
            TokenTree::Ident(word) => Token::Word(plain(&word)),
            TokenTree::Punct(punct) => match punct.spacing() {
                Spacing::Alone => Token::Mark(punct.as_char()),
                Spacing::Joint => Token::Joint(punct.as_char()),
            },
            TokenTree::Literal(_) => Token::Literal,
            TokenTree::Group(group) => {
                let delimiter = group.delimiter();
                let within = match delimiter {
                    _ if is_for_a_macro => Within::Macro,
                    Delimiter::Brace => Within::Block,
                    _ => Within::Expression,
                };
                let inner = self.read(contents(group), within);
                match delimiter {
                    Delimiter::Brace => Token::Braces(inner),
                    Delimiter::Bracket => Token::Brackets(inner),
                    Delimiter::Parenthesis | Delimiter::None => Token::Parentheses(inner),
                }
            }
        }
    }

    /// Takes the next statement if it is an item, or a block of test code.
    fn set_aside(&mut self, rest: &mut std::vec::IntoIter<TokenTree>) -> bool {
        let (attributes, statement) = split_attributes(rest.as_slice());
        if is_an_item(statement) {
            let mut heading = Heading::default();
            let last = statement.iter().position(|token| heading.ends_with(token));
            let length = attributes.len() + last.map_or(statement.len(), |last| last + 1);
            self.items.extend(rest.take(length));
            return true;
        }
        let is_a_marked_block = !attributes.is_empty()
            && matches!(statement, [TokenTree::Group(block), ..] if block.delimiter() == Delimiter::Brace);
        let is_left_out = is_a_marked_block
            && Attribute::parse_outer
                .parse2(attributes.iter().cloned().collect())
                .is_ok_and(|attributes| self.tests.leaves_out(&attributes));
        if is_left_out {
            rest.nth(attributes.len());
        }
        is_left_out
    }
}

fn split_attributes(tokens: &[TokenTree]) -> (&[TokenTree], &[TokenTree]) {
    let mut rest = tokens;
    while let [TokenTree::Punct(hash), TokenTree::Group(_), after @ ..] = rest
        && hash.as_char() == '#'
    {
        rest = after;
    }
    tokens.split_at(tokens.len() - rest.len())
}

fn is_an_item(statement: &[TokenTree]) -> bool {
    match statement {
        [TokenTree::Ident(first), ..] if is_among(first, &ITEM_WORDS) => true,
        [TokenTree::Ident(first), TokenTree::Ident(second), ..] => {
            is_among(first, &QUALIFIERS) && second != "move"
        }
        [
            TokenTree::Ident(first),
            TokenTree::Punct(_),
            TokenTree::Ident(_),
            TokenTree::Group(_),
            ..,
        ] => first == "macro_rules",
        _ => false,
    }
}
