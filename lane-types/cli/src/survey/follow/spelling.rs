//! Writes an expression on one line, as the site would have to write it.

use proc_macro2::{Delimiter, Group, LineColumn, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Expr;

use super::value::{Text, Value};
use super::{Follower, patterns};

impl Follower<'_> {
    /// In a function that was stepped into, a variable is replaced by what the site gave for it.
    pub(super) fn spell(&self, expression: &Expr) -> Text {
        write(expression, self.is_inlined().then_some(self))
    }

    /// The value of an expression, with its text.
    pub(super) fn spelled(&mut self, expression: &Expr) -> Value {
        let value = self.evaluate(expression);
        self.with_text(value, expression)
    }

    pub(super) fn with_text(&self, mut value: Value, expression: &Expr) -> Value {
        if !self.is_inlined() || value.text.is_none() {
            // A summary has no use for it.
            value.text = self.run.log.is_none().then(|| self.spell(expression));
        }
        value
    }

    /// What the site wrote for the variable at the start of `tokens`, and how many of them that covers.
    fn given(&self, tokens: &[TokenTree]) -> Option<(Text, usize)> {
        let name = tokens[0].to_string();
        if name == "Self" {
            return Some((Text::code(&*self.source.types[self.frame().owner?].name), 1));
        }
        let value = &self.run.state.locals[self.run.state.find(&name)?].value;
        if let ([object], [_, dot, TokenTree::Ident(field), rest @ ..]) = (&*value.objects, tokens)
            && is_punct(Some(dot), '.')
            && !matches!(rest.first(), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis)
            && let Some(written) = self.run.state.written(*object, &field.to_string())
        {
            return Some((written.text.clone()?, 3));
        }
        Some((value.text.clone()?, 1))
    }
}

pub(super) fn as_written(expression: &Expr) -> Text {
    write(expression, None)
}

fn write(expression: &Expr, follower: Option<&Follower<'_>>) -> Text {
    let mut writer = Writer {
        follower,
        text: String::new(),
        rebound: if follower.is_some() {
            patterns::variables_in(expression)
        } else {
            Vec::new()
        },
        end: None,
        is_code: true,
    };
    writer.stream(expression.to_token_stream(), false);
    if writer.text.len() > Text::MAX_BYTES {
        let ends = (0..=Text::MAX_BYTES).rev();
        let end = ends
            .into_iter()
            .find(|end| writer.text.is_char_boundary(*end));
        writer.text.truncate(end.unwrap_or(0));
        writer.text.push('…');
        writer.is_code = false;
    }
    let is_operand = matches!(
        expression,
        Expr::Path(_)
            | Expr::Lit(_)
            | Expr::Field(_)
            | Expr::Call(_)
            | Expr::MethodCall(_)
            | Expr::Macro(_)
            | Expr::Paren(_)
            | Expr::Tuple(_)
            | Expr::Array(_)
            | Expr::Index(_)
            | Expr::Try(_)
            | Expr::Await(_)
    );
    Text {
        words: writer.text.into(),
        is_code: writer.is_code,
        is_compound: !is_operand,
    }
}

/// A field's name as an identifier.
pub(in crate::survey) fn raw(name: &str) -> String {
    let is_keyword = syn::parse_str::<syn::Ident>(name).is_err() || name == "gen";
    if is_keyword {
        format!("r#{name}")
    } else {
        name.to_owned()
    }
}

struct Writer<'a> {
    /// Present if variables are to be replaced.
    follower: Option<&'a Follower<'a>>,
    /// The variables that the expression declares itself, which hide the function's.
    rebound: Vec<String>,
    text: String,
    /// Where the last token ended in the source.
    end: Option<LineColumn>,
    is_code: bool,
}

impl Writer<'_> {
    fn stream(&mut self, stream: TokenStream, is_literal: bool) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut next = 0;
        while next < tokens.len() && self.text.len() <= Text::MAX_BYTES {
            let previous = next.checked_sub(1).map(|position| &tokens[position]);
            next += match &tokens[next] {
                TokenTree::Group(group) => {
                    let is_after_a_type = matches!(previous, Some(TokenTree::Ident(name)) if name.to_string().starts_with(char::is_uppercase));
                    self.group(
                        group,
                        is_after_a_type && group.delimiter() == Delimiter::Brace,
                    );
                    1
                }
                TokenTree::Ident(_) => self.word(&tokens[next..], previous, is_literal),
                other => {
                    self.token(&other.to_string().replace("\r\n", "\n"), other.span());
                    1
                }
            };
        }
    }

    /// Gives the number of tokens that it has written.
    fn word(
        &mut self,
        tokens: &[TokenTree],
        previous: Option<&TokenTree>,
        is_literal: bool,
    ) -> usize {
        let word = tokens[0].to_string();
        let next = tokens.get(1);
        let is_member =
            is_punct(previous, '.') && !self.text.ends_with("..") || self.text.ends_with("::");
        let is_label = word != "Self"
            && (is_punct(next, ':') || (is_punct(next, '!') && !is_punct(tokens.get(2), '=')));
        let given = self
            .follower
            .filter(|_| !is_member && !is_label)
            .and_then(|follower| follower.given(tokens));
        let is_in_the_way = given
            .as_ref()
            .is_some_and(|(text, _)| !text.is_code || self.rebound.contains(&word));
        self.is_code &= !is_in_the_way;
        let Some((text, length)) = given.filter(|_| !is_in_the_way) else {
            self.token(&word, tokens[0].span());
            return 1;
        };
        let after = tokens.get(length);
        let is_last_of_entry = after.is_none() || is_punct(after, ',');
        let is_whole_entry = is_last_of_entry && (previous.is_none() || is_punct(previous, ','));
        let replacement = if is_whole_entry && is_literal && length == 1 && *text.words != *word {
            format!("{word}: {}", text.words)
        } else if is_last_of_entry
            || !(text.words.contains(' ') || (text.is_compound && is_punct(after, '.')))
        {
            text.words.to_string()
        } else {
            text.operand()
        };

        self.token(&replacement, tokens[0].span());
        self.end = Some(tokens[length - 1].span().end());
        length
    }

    fn group(&mut self, group: &Group, is_literal: bool) {
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Brace => ("{", "}"),
            Delimiter::None => return self.stream(group.stream(), false),
        };
        self.token(open, group.span_open());
        self.stream(group.stream(), is_literal);
        if self.text.ends_with(',')
            && self
                .end
                .is_some_and(|end| end.line < group.span_close().start().line)
        {
            self.text.pop();
        }
        self.token(close, group.span_close());
    }

    /// One space stands for any gap, but for a line break that only a formatter would put there.
    fn token(&mut self, text: &str, span: Span) {
        let start = span.start();
        if let Some(end) = self.end.filter(|end| *end != start) {
            let is_wrapped = end.line < start.line
                && (self.text.ends_with(['(', '['])
                    || [".", ")", "]", "?"].contains(&text) && !self.text.ends_with(','));
            if !is_wrapped {
                self.text.push(' ');
            }
        }
        self.text.push_str(text);
        self.end = Some(span.end());
    }
}

fn is_punct(token: Option<&TokenTree>, character: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == character)
}
