//! The arguments of any of our attributes: `word`, `key = value` and `key(list)`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser, discouraged::Speculative};
use syn::{Attribute, Lit, LitStr, Meta, Path, Token, Variant, ext::IdentExt, token};

use super::keyed::Keyed;
use crate::errors::{Errors, Excuse};
use crate::{expression::Expression, name::Name, suggest};

pub(crate) struct Args {
    /// What the attribute is called in messages.
    pub(super) subject: String,
    /// An error explains whatever seems to be missing.
    pub(super) excuse: Option<Excuse>,
    list: Vec<(Name, Form)>,
}

pub(super) enum Form {
    Word,
    Text(LitStr),
    Path(Path),
    /// Its tokens, if it is an expression.
    OtherValue(Option<TokenStream>),
    List(TokenStream),
}

impl Args {
    pub(super) fn of(attr: &Attribute, subject: String, errors: &mut Errors) -> Self {
        let tokens = match &attr.meta {
            Meta::Path(_) => TokenStream::new(),
            Meta::List(list) => list.tokens.clone(),
            Meta::NameValue(pair) => pair.eq_token.to_token_stream(),
        };
        Self::parse(tokens, subject, errors)
    }

    pub(super) fn parse(tokens: TokenStream, subject: String, errors: &mut Errors) -> Self {
        let mut list = Vec::new();
        let parser = |input: ParseStream<'_>| {
            while !input.is_empty() {
                let entry = input.fork();
                list.push((Name::new(Ident::parse_any(input)?), form(input, &entry)?));
                if !input.is_empty() {
                    input.parse::<Token![,]>()?;
                }
            }
            Ok(())
        };
        let mut excuse = None;
        if let Err(error) = parser.parse2(tokens) {
            let help = "in its parentheses, put names and `key = value` pairs with commas between";
            excuse = Some(errors.unreadable(&error, &subject, help));
        }
        Self {
            subject,
            excuse,
            list,
        }
    }

    /// Takes the bare words out, and leaves the keys.
    pub(super) fn words(&mut self) -> Vec<Name> {
        let words = self
            .list
            .extract_if(.., |(_, form)| matches!(form, Form::Word));
        words.map(|(name, _)| name).collect()
    }

    pub(super) fn remove_word(&mut self, word: &str) -> bool {
        self.list
            .extract_if(.., |(name, _)| name.as_str() == word)
            .count()
            > 0
    }

    /// Takes out each `name = expression` but the last one of `key`, with `None` for a bare name.
    pub(super) fn assignments(&mut self, key: &str) -> Vec<(Name, Option<Expression>)> {
        let kept = self.list.iter().rposition(|(name, _)| name.as_str() == key);
        let kept = kept.map(|index| self.list.remove(index));
        let taken = std::mem::replace(&mut self.list, kept.into_iter().collect());
        let assignment = |(name, form): (Name, Form)| (name, form.into_expression());
        taken.into_iter().map(assignment).collect()
    }

    /// Takes out each `name = …` that is for a capability, in an attribute that also has `key = …`.
    ///
    /// A misspelt key looks the same as a misspelt capability. Keys take texts, so that tells them apart.
    pub(super) fn assignments_beside(
        &mut self,
        key: &str,
        is_capability: &dyn Fn(&Name) -> bool,
    ) -> Vec<(Name, Option<Expression>)> {
        let key_index = self.list.iter().rposition(|(name, _)| name.as_str() == key);
        let mut assignments = Vec::new();
        for (index, (name, form)) in std::mem::take(&mut self.list).into_iter().enumerate() {
            let may_be_a_key = key_index.is_none() || matches!(form, Form::Text(_) | Form::List(_));
            if Some(index) == key_index || may_be_a_key && !is_capability(&name) {
                self.list.push((name, form));
            } else {
                assignments.push((name, form.into_expression()));
            }
        }
        assignments
    }

    /// Takes out each `capability = …` whose value no key could have, and gives the names.
    pub(super) fn remove_expressions(
        &mut self,
        is_capability: &dyn Fn(&Name) -> bool,
    ) -> Vec<Name> {
        let is_expression = |(name, form): &mut (Name, Form)| {
            matches!(form, Form::OtherValue(_)) && is_capability(name)
        };
        self.list
            .extract_if(.., is_expression)
            .map(|(name, _)| name)
            .collect()
    }

    /// A misspelt key is reported, and then read as the key that was meant.
    pub(super) fn keyed(self, keys: &[&'static str], errors: &mut Errors) -> Keyed {
        let Self {
            subject,
            mut excuse,
            list: written,
        } = self;
        let mut list: Vec<(&str, Name, Form)> = Vec::new();
        for (name, form) in written {
            let index = keys
                .iter()
                .position(|key| *key == name.as_str())
                .or_else(|| {
                    let meant = suggest::closest(name.as_str(), keys);
                    let help = match keys {
                        [] => "remove it".to_owned(),
                        _ => suggest::help(meant, keys),
                    };
                    let message = format!("{subject} has no option `{name}`");
                    excuse = Some(errors.report(&name, &message, &help));
                    meant
                });
            let Some(key) = index.map(|index| keys[index]) else {
                continue;
            };
            if list.iter().all(|(other, ..)| *other != key) {
                list.push((key, name, form));
            } else if name.as_str() == key {
                errors.report(&name, &format!("{subject} has `{key}` twice"), "keep one");
            }
        }
        Keyed {
            subject,
            excuse,
            list,
        }
    }
}

/// `entry` is the same input, from before the name.
fn form(input: ParseStream<'_>, entry: ParseStream<'_>) -> syn::Result<Form> {
    if input.peek(token::Paren) {
        let content;
        syn::parenthesized!(content in input);
        return content.parse().map(Form::List);
    }
    if input.parse::<Option<Token![=]>>()?.is_none() {
        return Ok(Form::Word);
    }
    let ahead = input.fork();
    let simple = if ahead.cursor().literal().is_some() {
        // A `peek` for a string would decode it once more.
        match ahead.parse()? {
            Lit::Str(text) => Some(Form::Text(text)),
            _ => None,
        }
    } else {
        ahead.call(Path::parse_mod_style).ok().map(Form::Path)
    };
    // A name that follows is more likely a missing comma than a part of this value.
    let at_end = |input: ParseStream<'_>| {
        input.is_empty()
            || input.peek(Token![,])
            || input.peek(Ident::peek_any) && !input.peek(Token![as])
    };
    if let Some(simple) = simple.filter(|_| at_end(&ahead)) {
        input.advance_to(&ahead);
        return Ok(simple);
    }
    // An expression can hold commas, as in `f::<A, B>()`. Without its `full` feature, syn finds the
    // end of any expression only in a variant's discriminant.
    let end = entry.parse::<Variant>().ok().map(|_| entry.cursor());
    let mut tokens = TokenStream::new();
    while end.is_some_and(|end| input.cursor() < end) {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    // That reading stops short of a range or a `?`.
    let goes_on = input.peek(Token![.]) || input.peek(Token![?]);
    let is_expression = end.is_some() && (goes_on || at_end(input));
    while (goes_on || !is_expression) && !input.is_empty() && !input.peek(Token![,]) {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    Ok(Form::OtherValue(is_expression.then_some(tokens)))
}

impl Form {
    pub(super) fn into_expression(self) -> Option<Expression> {
        let tokens = match self {
            Self::Text(text) => text.into_token_stream(),
            Self::Path(path) => path.into_token_stream(),
            Self::OtherValue(tokens) => tokens?,
            Self::Word | Self::List(_) => return None,
        };
        Some(Expression::new(tokens))
    }
}
