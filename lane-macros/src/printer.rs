//! Writes an expression on one line, as tables and errors show it.
//!
//! The text depends on the tokens alone. rustc's own printing changes with its version and with how
//! the source is laid out, which would show in a diff as a changed value.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

use crate::tokens::is_comma;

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
    /// The last piece allows a space after it.
    wants_space: bool,
    /// How many lists of generic arguments are open.
    open_angles: usize,
    /// Between the two bars of a closure.
    in_closure_head: bool,
}

/// The sides on which a piece allows a space. One is written where both neighbours allow it.
#[derive(Clone, Copy)]
struct Space {
    before: bool,
    after: bool,
}

impl Space {
    const AROUND: Self = Self {
        before: true,
        after: true,
    };
    const BEFORE: Self = Self {
        before: true,
        after: false,
    };
    const AFTER: Self = Self {
        before: false,
        after: true,
    };
    const NONE: Self = Self {
        before: false,
        after: false,
    };
}

pub(crate) fn print(tokens: TokenStream) -> String {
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
                    self.write(&word, Space::AROUND);
                    self.after_operand = !KEYWORDS.contains(&word.as_str());
                }
                TokenTree::Literal(literal) => self.operand(&literal.to_string(), Space::AROUND),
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

    /// Whether `next` is a part of the same operator as `sign`.
    fn joins(&self, sign: &str, next: char) -> bool {
        match (sign, next) {
            // Around generic arguments, `>>` is two brackets.
            (">" | "<", _) if self.open_angles > 0 || !self.after_operand => false,
            (":", ':') | (".", '.') | ("-" | "=" | ">", '>') | ("&", '&') | ("<", '<') => true,
            // Otherwise they are the bars of a closure.
            ("|", '|') => self.after_operand && !self.in_closure_head,
            (_, '=') => !matches!(sign, "?" | "," | ";"),
            _ => false,
        }
    }

    fn group(&mut self, group: &Group) {
        let whole = print(group.stream());
        // rustfmt adds a last comma when it breaks a list. Only a tuple of one needs it.

        let is_tuple_of_one = group.delimiter() == Delimiter::Parenthesis
            && !self.after_operand
            && group.stream().into_iter().filter(is_comma).count() == 1;
        let inner = match whole.strip_suffix(',') {
            Some(without_comma) if !is_tuple_of_one => without_comma,
            _ => &whole,
        };
        // The brackets of a call or an index follow their operand directly.
        let brackets = if self.after_operand {
            Space::AFTER
        } else {
            Space::AROUND
        };
        match group.delimiter() {
            Delimiter::Parenthesis => self.operand(&format!("({inner})"), brackets),
            Delimiter::Bracket => self.operand(&format!("[{inner}]"), brackets),
            Delimiter::Brace if inner.is_empty() => self.operand("{}", Space::AROUND),
            Delimiter::Brace => self.operand(&format!("{{ {inner} }}"), Space::AROUND),
            Delimiter::None => self.operand(&whole, Space::AROUND),
        }
    }

    fn sign(&mut self, sign: &str) {
        let after_operand = std::mem::take(&mut self.after_operand);
        // For a sign that goes on with an operand, or else starts one.
        let tight = if after_operand {
            Space::NONE
        } else {
            Space::BEFORE
        };
        match sign {
            "," | ";" | ":" => self.write(sign, Space::AFTER),
            "::" | "." | ".." | "..=" => self.write(sign, tight),
            // After a name, `!` calls a macro.
            "?" | "!" if after_operand => self.operand(sign, Space::AFTER),
            "<" if !after_operand || self.open_angles > 0 => {
                self.open_angles += 1;
                self.write(sign, tight);
            }
            ">" if self.open_angles > 0 => {
                self.open_angles -= 1;
                self.operand(sign, Space::AFTER);
            }
            "|" if self.in_closure_head => {
                self.in_closure_head = false;
                self.write(sign, Space::AFTER);
            }
            "|" if !after_operand => {
                self.in_closure_head = true;
                self.write(sign, Space::BEFORE);
            }
            // A binary operator.
            _ if after_operand && sign != "'" => self.write(sign, Space::AROUND),
            // A unary operator, or the tick of a lifetime.
            _ => self.write(sign, Space::BEFORE),
        }
    }

    fn operand(&mut self, text: &str, space: Space) {
        self.write(text, space);
        self.after_operand = true;
    }

    fn write(&mut self, text: &str, space: Space) {
        if space.before && self.wants_space {
            self.text.push(' ');
        }
        self.text.push_str(text);
        self.wants_space = space.after;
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
    for (source, text) in tidy
        .map(|source| (source, source))
        .into_iter()
        .chain(untidy)
    {
        assert_eq!(print(source.parse().unwrap()), text);
    }
}
