//! The arguments of any of our attributes: `word`, `key = value` and `key(list)`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser, discouraged::Speculative};
use syn::{Attribute, Lit, LitStr, Meta, Path, Token, Variant, ext::IdentExt, token};

use crate::model::{MaxDepth, Scope, Text};
use crate::{errors::Errors, expression::Expression, name::Name, suggest};

pub(crate) struct Args {
    /// What the attribute is called in messages.
    pub(super) subject: String,
    /// An error was reported that explains whatever is missing.
    pub(super) excused: bool,
    list: Vec<(Name, Form)>,
}

/// Arguments matched to the keys that their attribute has.
pub(super) struct Keyed {
    subject: String,
    excused: bool,
    list: Vec<(&'static str, Name, Form)>,
}

enum Form {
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
        let result = parser.parse2(tokens);
        if let Err(error) = &result {
            let help = "in its parentheses, put names and `key = value` pairs with commas between";
            errors.unreadable(error, &subject, help);
        }
        Self {
            subject,
            excused: result.is_err(),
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
            mut excused,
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
                    errors.report(&name, &format!("{subject} has no option `{name}`"), &help);
                    excused = true;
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
            excused,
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
    fn into_expression(self) -> Option<Expression> {
        let tokens = match self {
            Self::Text(text) => text.into_token_stream(),
            Self::Path(path) => path.into_token_stream(),
            Self::OtherValue(tokens) => tokens?,
            Self::Word | Self::List(_) => return None,
        };
        Some(Expression::new(tokens))
    }
}

impl Keyed {
    fn take(&mut self, key: &str) -> Option<(Name, Form)> {
        let index = self.list.iter().position(|(it, ..)| *it == key)?;
        let (_, name, form) = self.list.swap_remove(index);
        Some((name, form))
    }

    fn misshapen(&self, key: &Name, wanted: &str, example: &str, errors: &mut Errors) {
        let message = format!("`{key}` in {} takes {wanted}", self.subject);
        errors.report(key, &message, &format!("write `{example}`"));
    }

    pub(super) fn flag(&mut self, key: &str, errors: &mut Errors) -> bool {
        let Some((name, form)) = self.take(key) else {
            return false;
        };
        if !matches!(form, Form::Word) {
            self.misshapen(&name, "no value", key, errors);
        }
        true
    }

    pub(super) fn path(&mut self, key: &str, example: &str, errors: &mut Errors) -> Option<Path> {
        match self.take(key)? {
            (_, Form::Path(path)) if path.segments.iter().all(|it| it.ident != "Self") => {
                return Some(path);
            }
            (name, _) => {
                let example = format!("{key} = {example}");
                self.misshapen(&name, "a name or a path, without quotes", &example, errors);
            }
        }
        None
    }

    pub(super) fn word(&mut self, key: &str, example: &str, errors: &mut Errors) -> Option<Name> {
        let (name, form) = self.take(key)?;
        let is_keyword = |it: &Ident| syn::parse2::<Ident>(it.to_token_stream()).is_err();
        if let Form::Path(path) = form
            && let Some(word) = path.get_ident().filter(|it| !is_keyword(it))
        {
            return Some(Name::new(word.clone()));
        }
        let example = format!("{key} = {example}");
        self.misshapen(&name, "one name, without quotes", &example, errors);
        None
    }

    pub(super) fn function(&mut self, key: &str, errors: &mut Errors) -> Option<Expression> {
        match self.take(key)? {
            (_, form @ (Form::Path(_) | Form::OtherValue(Some(_)))) => {
                return form.into_expression();
            }
            (name, _) => {
                let example = format!("{key} = Ord::min");
                self.misshapen(&name, "a function, without quotes", &example, errors);
            }
        }
        None
    }

    pub(super) fn max_depth(&mut self, errors: &mut Errors) -> Option<MaxDepth> {
        let (name, form) = self.take("max_depth")?;
        let max_depth = form.into_expression().and_then(|expression| {
            match syn::parse2(expression.tokens.clone()) {
                Ok(Lit::Int(number)) => {
                    let most = number.base10_parse().ok().filter(|&most| most > 0);
                    most.map(MaxDepth::Literal)
                }
                Ok(_) => None,
                Err(_) => Some(MaxDepth::Computed(expression)),
            }
        });
        if max_depth.is_none() {
            let wanted = "a number from 1, or an expression that gives a `u32`";
            self.misshapen(&name, wanted, "max_depth = 2", errors);
        }
        max_depth
    }

    /// The expression of a key that may also stand alone.
    pub(super) fn optional_expression(
        &mut self,
        key: &str,
        example: &str,
        errors: &mut Errors,
    ) -> Option<Expression> {
        let (name, form) = self.take(key)?;
        if matches!(form, Form::Word) {
            return None;
        }
        let expression = form.into_expression();
        if expression.is_none() {
            let example = format!("{key} = {example}");
            self.misshapen(&name, "an expression, or nothing", &example, errors);
        }
        expression
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.list.iter().any(|(it, ..)| *it == key)
    }

    pub(super) fn list(
        &mut self,
        key: &str,
        example: &str,
        errors: &mut Errors,
    ) -> Option<TokenStream> {
        match self.take(key)? {
            (_, Form::List(tokens)) if !tokens.is_empty() => return Some(tokens),
            (name, _) => self.misshapen(&name, "a list", &format!("{key}({example})"), errors),
        }
        None
    }

    /// A list that is itself made of arguments.
    pub(super) fn nested(&mut self, key: &str, example: &str, errors: &mut Errors) -> Option<Args> {
        let tokens = self.list(key, example, errors)?;
        Some(Args::parse(
            tokens,
            format!("`{key}` in {}", self.subject),
            errors,
        ))
    }

    /// A list of bare words.
    pub(super) fn names(&mut self, key: &str, example: &str, errors: &mut Errors) -> Vec<Name> {
        let Some(mut args) = self.nested(key, example, errors) else {
            return Vec::new();
        };
        let names = args.words();
        args.keyed(&[], errors);
        names
    }

    pub(super) fn text(&mut self, key: &str, scope: &Scope, errors: &mut Errors) -> Option<Text> {
        let (name, form) = self.take(key)?;
        let subject = &self.subject;
        let (at, value, constant) = match form {
            Form::Text(literal) => (literal.to_token_stream(), Some(literal.value()), None),
            Form::Path(path) if path.get_ident().is_some() => {
                let constant = Name::new(path.segments[0].ident.clone());
                let value = const_text(&constant, subject, scope, errors);
                (path.to_token_stream(), value, path.get_ident().cloned())
            }
            _ => {
                let wanted = "a string literal, or the name of a `const` in this module";
                self.misshapen(&name, wanted, &format!("{key} = \"…\""), errors);
                return Some(Text::default());
            }
        };
        let Some(value) = value else {
            return Some(Text::default());
        };
        if value.trim().is_empty() {
            errors.report(&at, &format!("{subject} has a blank `{key}`"), purpose(key));
        }
        Some(Text { value, constant })
    }

    pub(super) fn required_text(
        &mut self,
        key: &str,
        at: &dyn ToTokens,
        scope: &Scope,
        errors: &mut Errors,
    ) -> Text {
        self.text(key, scope, errors).unwrap_or_else(|| {
            if !self.excused {
                let help = format!("add `{key} = \"…\"` and {}", purpose(key));
                errors.report(at, &format!("{} has no `{key}`", self.subject), &help);
            }
            Text::default()
        })
    }
}

fn const_text(name: &Name, subject: &str, scope: &Scope, errors: &mut Errors) -> Option<String> {
    let mut help = format!("declare it in this module as `const {name}: &str = \"…\";`");
    let problem = match scope.consts.get(name.as_str()) {
        Some(Some(text)) => return Some(text.clone()),
        Some(None) => "whose value is not a string literal",
        None => {
            let mut known: Vec<_> = scope.consts.keys().map(String::as_str).collect();
            known.sort_unstable();
            if let meant @ Some(_) = suggest::closest(name.as_str(), &known) {
                help = suggest::help(meant, &known);
            }
            "which is not a `const` of this module"
        }
    };
    errors.report(name, &format!("{subject} names `{name}`, {problem}"), &help);
    None
}

fn purpose(key: &str) -> &'static str {
    match key {
        "when" => "say when the lane holds it",
        "from" => "say where the site gets it",
        "narrowed" => "say why the site asks for its own",
        "overridable" => "say why the site may replace the parent's",
        "external" => "say who assembles lanes from outside",
        "issue" => "say where the work is tracked",
        "waiting_on" => "say what has to happen first",
        "name" => "give the lane's wire name",
        _ => "say why, for the next person who wonders",
    }
}
