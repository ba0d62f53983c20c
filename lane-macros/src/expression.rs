//! An expression of the author's, and the text that tables and errors show for it.
//!
//! The text depends on the tokens alone. rustc's own printing changes with its version and with how
//! the source is laid out, which would show in a diff as a changed value.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

use crate::mentions::{self, Mention};

pub(crate) struct Expression {
    pub(crate) tokens: TokenStream,
    pub(crate) text: String,
    /// Where it names the context. The check stage clears this if there is none.
    pub(crate) context: Option<Mention>,
    /// Where it names the parent. The check stage clears this if its lane has none in hand.
    pub(crate) parent: Option<Mention>,
}

impl Expression {
    pub(crate) fn new(tokens: TokenStream) -> Self {
        let text = print(tokens.clone());
        let mention = |name| {
            text.contains(name)
                .then(|| mentions::first(name, &tokens))?
        };
        // A parent cannot be called, so `parent(…)` is a function of the author's.
        let parent = mention("parent").filter(|parent| !parent.is_called);
        let context = mention("context");
        Self {
            tokens,
            text,
            context,
            parent,
        }
    }

    pub(crate) fn names_context(&self) -> bool {
        self.context.is_some()
    }

    /// After an error in it, leaves rustc an expression that has any type, and so nothing to add.
    pub(crate) fn excuse(&mut self) {
        self.tokens = quote::quote!(loop {});
    }
}

/// These are followed by an operand, so `&` or `(` after one opens it.
const KEYWORDS: [&str; 14] = [
    "as", "async", "const", "dyn", "else", "for", "if", "in", "let", "match", "move", "mut",
    "return", "while",
];

#[derive(Default)]
struct Printer {
    text: String,
    /// An operand has just ended, so `-`, `&`, `<` and `|` are binary.
    after_operand: bool,
    wants_space: bool,
    open_angles: usize,
    in_closure_head: bool,
}

fn print(tokens: TokenStream) -> String {
    let mut printer = Printer::default();
    printer.tokens(tokens);
    printer.text
}

impl Printer {
    fn tokens(&mut self, tokens: TokenStream) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Ident(ident) => {
                    let word = ident.to_string();
                    self.write(&word, true, true);
                    self.after_operand = !KEYWORDS.contains(&word.as_str());
                }
                TokenTree::Literal(literal) => self.operand(&literal.to_string(), true),
                TokenTree::Group(group) => self.group(&group),
                TokenTree::Punct(mut punct) => {
                    let mut sign = punct.to_string();
                    while punct.spacing() == Spacing::Joint
                        && let Some(TokenTree::Punct(next)) = tokens.peek()
                        && self.joins(&sign, next.as_char())
                    {
                        punct = next.clone();
                        sign.push(punct.as_char());
                        tokens.next();
                    }
                    self.sign(&sign);
                }
            }
        }
    }

    fn joins(&self, sign: &str, next: char) -> bool {
        match (sign, next) {
            (">" | "<", _) if self.open_angles > 0 || !self.after_operand => false,
            (":", ':') | (".", '.') | ("-" | "=" | ">", '>') | ("&", '&') | ("<", '<') => true,
            ("|", '|') => self.after_operand && !self.in_closure_head,
            (_, '=') => !matches!(sign, "?" | "," | ";"),
            _ => false,
        }
    }

    fn group(&mut self, group: &Group) {
        let whole = print(group.stream());
        // rustfmt adds a last comma when it breaks a list. Only a tuple of one needs it.
        let is_comma = |it: &TokenTree| matches!(it, TokenTree::Punct(it) if it.as_char() == ',');
        let is_tuple_of_one = group.delimiter() == Delimiter::Parenthesis
            && !self.after_operand
            && group.stream().into_iter().filter(is_comma).count() == 1;
        let inner = whole.strip_suffix(',').filter(|_| !is_tuple_of_one);
        let inner = inner.unwrap_or(&whole);
        match group.delimiter() {
            Delimiter::Parenthesis => self.operand(&format!("({inner})"), !self.after_operand),
            Delimiter::Bracket => self.operand(&format!("[{inner}]"), !self.after_operand),
            Delimiter::Brace if inner.is_empty() => self.operand("{}", true),
            Delimiter::Brace => self.operand(&format!("{{ {inner} }}"), true),
            Delimiter::None => self.operand(&whole, true),
        }
    }

    fn sign(&mut self, sign: &str) {
        let after_operand = std::mem::take(&mut self.after_operand);
        match sign {
            "," | ";" | ":" => self.write(sign, false, true),
            "::" | "." | ".." | "..=" => self.write(sign, !after_operand, false),
            // After a name, `!` calls a macro.
            "?" | "!" if after_operand => self.operand(sign, false),
            "<" if !after_operand || self.open_angles > 0 => {
                self.open_angles += 1;
                self.write(sign, !after_operand, false);
            }
            ">" if self.open_angles > 0 => {
                self.open_angles -= 1;
                self.operand(sign, false);
            }
            "|" if self.in_closure_head || !after_operand => {
                self.write(sign, !self.in_closure_head, self.in_closure_head);
                self.in_closure_head ^= true;
            }
            "'" => self.write(sign, true, false),
            _ => self.write(sign, true, after_operand),
        }
    }

    fn operand(&mut self, text: &str, space_before: bool) {
        self.write(text, space_before, true);
        self.after_operand = true;
    }

    /// A space goes between two pieces if both allow it.
    fn write(&mut self, text: &str, space_before: bool, space_after: bool) {
        if space_before && self.wants_space {
            self.text.push(' ');
        }
        self.text.push_str(text);
        self.wants_space = space_after;
    }
}

#[cfg(test)]
#[test]
fn an_expression_reads_as_rustfmt_would_write_it_on_one_line() {
    let tidy = [
        "Approval::Never",
        "::core::time::Duration::from_secs(60 * 5)",
        "&[\"read\", \"test\"]",
        "-1.5",
        "(1,)",
        "Map::<String, Vec<u8>>::new()",
        "<T as Default>::default()",
        "|a, b| a.min(b) >> 1",
        "|| !done && x <= 2 || y",
        "Limits { steps: 0..=3, ..Limits::NONE }",
        "vec![1; 2].pop()?.into()",
        "if cfg!(unix) { &A } else { &mut B as &'static dyn Port }",
    ];
    let untidy = [
        ("f (\n a ,\n b ,\n)", "f(a, b)"),
        ("f(a,)", "f(a)"),
        ("A :: B+-1", "A::B + -1"),
    ];
    for (source, text) in tidy.map(|it| (it, it)).into_iter().chain(untidy) {
        assert_eq!(print(source.parse().unwrap()), text);
    }
}
