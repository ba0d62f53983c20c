//! Reads each key of an attribute as the kind of value that it takes.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{Lit, Path};

use super::args::{Args, Form};
use crate::errors::{Errors, Excuse};
use crate::model::{MaxDepth, Scope, Text};
use crate::{expression::Expression, name::Name, suggest};

/// Arguments matched to the keys that their attribute has.
pub(super) struct Keyed {
    pub(super) subject: String,
    pub(super) excuse: Option<Excuse>,
    pub(super) list: Vec<(&'static str, Name, Form)>,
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
            if self.excuse.is_none() {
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
