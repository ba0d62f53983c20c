//! The arguments of any of our attributes: `word`, `key = value` and `key(list)`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser, discouraged::Speculative};
use syn::{Attribute, Lit, LitStr, Meta, Path, Token, Variant, ext::IdentExt, token};

use super::keyed::{Entry, Keyed};
use crate::errors::{Errors, Excuse};
use crate::{expression::Expression, name::Name, suggest};

pub(crate) struct Args {
    /// What the attribute is called in messages.
    pub(super) subject: String,
    /// An error explains whatever seems to be missing.
    pub(super) excuse: Option<Excuse>,
    list: Vec<(Name, Form)>,
}

/// What follows an argument's name.
pub(super) enum Form {
    /// Nothing.
    Word,
    /// `= "text"`
    Text(LitStr),
    /// `= some::path`
    Path(Path),
    /// `=` and anything else, with its tokens if that is an expression.
    OtherValue(Option<TokenStream>),
    /// `(tokens)`
    List(TokenStream),
}

/// `capability = expression`, in `#[fixed]` or `#[conditional]`.
pub(super) struct Assignment {
    pub(super) capability: Name,
    /// `None` if the name stands alone, or what follows it is no expression.
    pub(super) value: Option<Expression>,
}

impl Args {
    pub(super) fn of(attr: &Attribute, subject: String, errors: &mut Errors) -> Self {
        let tokens = match &attr.meta {
            Meta::Path(_) => TokenStream::new(),
            Meta::List(list) => list.tokens.clone(),
            // No attribute of ours has this form. The `=` is passed on for the error to point at.
            Meta::NameValue(pair) => pair.eq_token.to_token_stream(),
        };
        Self::parse(tokens, subject, errors)
    }

    pub(super) fn parse(tokens: TokenStream, subject: String, errors: &mut Errors) -> Self {
        let mut list = Vec::new();
        let parser = |input: ParseStream<'_>| {
            while !input.is_empty() {
                let entry = input.fork();
                let name = Name::new(Ident::parse_any(input)?);
                list.push((name, form(input, &entry)?));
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

    /// Says whether the word was there.
    pub(super) fn remove_word(&mut self, word: &str) -> bool {
        let count = self.list.len();
        self.list.retain(|(name, _)| name.as_str() != word);
        self.list.len() < count
    }

    /// Takes out every argument as an assignment, but for `key = …`.
    ///
    /// A capability may have the key's name, so only the last argument of that name is the key.
    pub(super) fn assignments(&mut self, key: &str) -> Vec<Assignment> {
        let key_index = self.list.iter().rposition(|(name, _)| name.as_str() == key);
        let mut assignments = Vec::new();
        for (index, (name, form)) in std::mem::take(&mut self.list).into_iter().enumerate() {
            if Some(index) == key_index {
                self.list.push((name, form));
            } else {
                assignments.push(form.assigned_to(name));
            }
        }
        assignments
    }

    /// Takes out each `name = …` that is for a capability, in an attribute that also has `key = …`.
    ///
    /// A misspelt key looks the same as a misspelt capability. Keys take texts, so that tells them apart.
    pub(super) fn assignments_beside(
        &mut self,
        key: &str,
        is_capability: &dyn Fn(&Name) -> bool,
    ) -> Vec<Assignment> {
        let key_index = self.list.iter().rposition(|(name, _)| name.as_str() == key);
        let mut assignments = Vec::new();
        for (index, (name, form)) in std::mem::take(&mut self.list).into_iter().enumerate() {
            let may_be_a_key = key_index.is_none() || matches!(form, Form::Text(_) | Form::List(_));
            if Some(index) == key_index || (may_be_a_key && !is_capability(&name)) {
                self.list.push((name, form));
            } else {
                assignments.push(form.assigned_to(name));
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

    /// Matches each argument to one of `keys`. A misspelt key is reported, and then read as the key
    /// that was meant.
    pub(super) fn keyed(self, keys: &[&'static str], errors: &mut Errors) -> Keyed {
        let subject = &self.subject;
        let mut excuse = self.excuse;
        let mut entries: Vec<Entry> = Vec::new();
        for (written, form) in self.list {
            let mut index = keys.iter().position(|key| *key == written.as_str());
            if index.is_none() {
                index = suggest::closest(written.as_str(), keys);
                let help = if keys.is_empty() {
                    "remove it".to_owned()
                } else {
                    suggest::help(index, keys)
                };
                let message = format!("{subject} has no option `{written}`");
                excuse = Some(errors.report(&written, &message, &help));
            }
            let Some(index) = index else { continue };
            let key = keys[index];
            if entries.iter().all(|entry| entry.key != key) {
                entries.push(Entry { key, written, form });
            } else if written.as_str() == key {
                errors.report(
                    &written,
                    &format!("{subject} has `{key}` twice"),
                    "keep one",
                );
            }
        }
        Keyed {
            subject: self.subject,
            excuse,
            entries,
        }
    }

    /// Reports each argument that is left.
    pub(super) fn refuse_all(self, errors: &mut Errors) {
        self.keyed(&[], errors);
    }
}

/// Reads what follows a name. `entry` is the same input, from before the name.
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
    if let Some(simple) = text_or_path(&ahead)?
        && is_at_end_of_value(&ahead)
    {
        input.advance_to(&ahead);
        return Ok(simple);
    }
    expression(input, entry).map(Form::OtherValue)
}

fn text_or_path(input: ParseStream<'_>) -> syn::Result<Option<Form>> {
    // A `peek` for a string would decode it once more.
    if input.cursor().literal().is_none() {
        return Ok(input.call(Path::parse_mod_style).ok().map(Form::Path));
    }
    Ok(match input.parse()? {
        Lit::Str(text) => Some(Form::Text(text)),
        _ => None,
    })
}

fn is_at_end_of_value(input: ParseStream<'_>) -> bool {
    // A name that follows is more likely a missing comma than a part of this value.
    let is_at_next_name = input.peek(Ident::peek_any) && !input.peek(Token![as]);
    input.is_empty() || input.peek(Token![,]) || is_at_next_name
}

/// Reads a value to its end, and gives its tokens if it is an expression.
fn expression(input: ParseStream<'_>, entry: ParseStream<'_>) -> syn::Result<Option<TokenStream>> {
    // An expression can hold commas, as in `f::<A, B>()`. Without its `full` feature, syn finds the
    // end of any expression only in a variant's discriminant, so `name = value` is read as a variant.
    let is_discriminant = entry.parse::<Variant>().is_ok();
    let mut tokens = TokenStream::new();
    while is_discriminant && input.cursor() < entry.cursor() {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    // That reading stops short of a range or a `?`.
    let goes_on = input.peek(Token![.]) || input.peek(Token![?]);
    let is_expression = is_discriminant && (goes_on || is_at_end_of_value(input));
    if goes_on || !is_expression {
        while !input.is_empty() && !input.peek(Token![,]) {
            tokens.extend([input.parse::<TokenTree>()?]);
        }
    }
    Ok(is_expression.then_some(tokens))
}

impl Form {
    fn assigned_to(self, capability: Name) -> Assignment {
        Assignment {
            capability,
            value: self.into_expression(),
        }
    }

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
