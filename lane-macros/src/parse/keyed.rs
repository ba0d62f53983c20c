//! Reads each key of an attribute as the kind of value that it takes.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{Lit, Path};

use super::args::{Args, Form};
use crate::errors::{Errors, Excuse};
use crate::model::{MaxDepth, Scope, Text};
use crate::{expression::Expression, name::Name, suggest};

/// Arguments matched to the keys that their attribute has.
///
/// Each method takes one key out. If its value has the wrong form, the method reports that, with
/// `example` as the value to write.
pub(super) struct Keyed {
    pub(super) subject: String,
    pub(super) excuse: Option<Excuse>,
    pub(super) entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub(super) key: &'static str,
    /// The key as it was written, which may be misspelt.
    pub(super) written: Name,
    pub(super) form: Form,
}

impl Keyed {
    fn take(&mut self, key: &str) -> Option<(Name, Form)> {
        let index = self.entries.iter().position(|entry| entry.key == key)?;
        let entry = self.entries.swap_remove(index);
        Some((entry.written, entry.form))
    }

    fn report_form(&self, key: &Name, wanted: &str, example: &str, errors: &mut Errors) {
        let message = format!("`{key}` in {} takes {wanted}", self.subject);
        errors.report(key, &message, &format!("write `{example}`"));
    }

    pub(super) fn flag(&mut self, key: &str, errors: &mut Errors) -> bool {
        let Some((name, form)) = self.take(key) else {
            return false;
        };
        if !matches!(form, Form::Word) {
            self.report_form(&name, "no value", key, errors);
        }
        true
    }

    pub(super) fn path(&mut self, key: &str, example: &str, errors: &mut Errors) -> Option<Path> {
        let (name, form) = self.take(key)?;
        // The path is repeated in generated impls, where `Self` would mean something else.
        if let Form::Path(path) = form
            && path.segments.iter().all(|segment| segment.ident != "Self")
        {
            return Some(path);
        }
        let example = format!("{key} = {example}");
        self.report_form(&name, "a name or a path, without quotes", &example, errors);
        None
    }

    pub(super) fn word(&mut self, key: &str, example: &str, errors: &mut Errors) -> Option<Name> {
        let (name, form) = self.take(key)?;

        if let Form::Path(path) = form
            && let Some(word) = path.get_ident()
            && !is_keyword(word)
        {
            return Some(Name::new(word.clone()));
        }
        let example = format!("{key} = {example}");
        self.report_form(&name, "one name, without quotes", &example, errors);
        None
    }

    pub(super) fn function(&mut self, key: &str, errors: &mut Errors) -> Option<Expression> {
        let (name, form) = self.take(key)?;
        if matches!(form, Form::Path(_) | Form::OtherValue(Some(_))) {
            return form.into_expression();
        }
        let example = format!("{key} = Ord::min");
        self.report_form(&name, "a function, without quotes", &example, errors);
        None
    }

    pub(super) fn max_depth(&mut self, errors: &mut Errors) -> Option<MaxDepth> {
        let (name, form) = self.take("max_depth")?;
        let max_depth = form.into_expression().and_then(as_max_depth);
        if max_depth.is_none() {
            let wanted = "a number above 0, or an expression that gives a `u32`";
            self.report_form(&name, wanted, "max_depth = 2", errors);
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
            self.report_form(&name, "an expression, or nothing", &example, errors);
        }
        expression
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|entry| entry.key == key)
    }

    pub(super) fn list(
        &mut self,
        key: &str,
        example: &str,
        errors: &mut Errors,
    ) -> Option<TokenStream> {
        let (name, form) = self.take(key)?;
        if let Form::List(tokens) = form
            && !tokens.is_empty()
        {
            return Some(tokens);
        }
        self.report_form(&name, "a list", &format!("{key}({example})"), errors);
        None
    }

    /// A list that is itself made of arguments.
    pub(super) fn nested(&mut self, key: &str, example: &str, errors: &mut Errors) -> Option<Args> {
        let tokens = self.list(key, example, errors)?;
        let subject = format!("`{key}` in {}", self.subject);
        Some(Args::parse(tokens, subject, errors))
    }

    /// A list of bare words.
    pub(super) fn names(&mut self, key: &str, example: &str, errors: &mut Errors) -> Vec<Name> {
        let Some(mut args) = self.nested(key, example, errors) else {
            return Vec::new();
        };
        let names = args.words();
        args.refuse_all(errors);
        names
    }

    /// `None` if the key is not there. After an error the text is empty.
    pub(super) fn text(&mut self, key: &str, scope: &Scope, errors: &mut Errors) -> Option<Text> {
        let (name, form) = self.take(key)?;
        let subject = &self.subject;
        let (at, text) = match form {
            Form::Text(literal) => (
                literal.to_token_stream(),
                Text {
                    value: literal.value(),
                    constant: None,
                },
            ),
            Form::Path(path) if path.get_ident().is_some() => {
                let constant = Name::new(path.segments[0].ident.clone());
                let Some(value) = const_text(&constant, subject, scope, errors) else {
                    return Some(Text::default());
                };
                (
                    path.to_token_stream(),
                    Text {
                        value,
                        constant: path.get_ident().cloned(),
                    },
                )
            }
            _ => {
                let wanted = "a string literal, or the name of a `const` in this module";
                self.report_form(&name, wanted, &format!("{key} = \"…\""), errors);
                return Some(Text::default());
            }
        };
        if text.value.trim().is_empty() {
            errors.report(&at, &format!("{subject} has a blank `{key}`"), purpose(key));
        }
        Some(text)
    }

    pub(super) fn required_text(
        &mut self,
        key: &str,
        at: &dyn ToTokens,
        scope: &Scope,
        errors: &mut Errors,
    ) -> Text {
        if let Some(text) = self.text(key, scope, errors) {
            return text;
        }
        if self.excuse.is_none() {
            let help = format!("add `{key} = \"…\"` and {}", purpose(key));
            errors.report(at, &format!("{} has no `{key}`", self.subject), &help);
        }
        Text::default()
    }
}

fn is_keyword(word: &Ident) -> bool {
    syn::parse2::<Ident>(word.to_token_stream()).is_err()
}

/// `None` for a literal that is not a number above 0.
fn as_max_depth(expression: Expression) -> Option<MaxDepth> {
    match syn::parse2(expression.tokens.clone()) {
        Ok(Lit::Int(number)) => {
            let most: u32 = number.base10_parse().ok()?;
            (most > 0).then_some(MaxDepth::Literal(most))
        }
        Ok(_) => None,
        Err(_) => Some(MaxDepth::Computed(expression)),
    }
}

/// The text of the module's `const` of this name. A macro cannot evaluate one, so it must be a literal.
fn const_text(name: &Name, subject: &str, scope: &Scope, errors: &mut Errors) -> Option<String> {
    let mut help = format!("declare it in this module as `const {name}: &str = \"…\";`");
    let problem = match scope.consts.get(name.as_str()) {
        Some(Some(text)) => return Some(text.clone()),
        Some(None) => "whose value is not a string literal",
        None => {
            let mut known: Vec<_> = scope.consts.keys().map(String::as_str).collect();
            // Of two that are as close, every build must suggest the same one.
            known.sort_unstable();
            let meant = suggest::closest(name.as_str(), &known);
            if meant.is_some() {
                help = suggest::help(meant, &known);
            }
            "which is not a `const` of this module"
        }
    };
    errors.report(name, &format!("{subject} names `{name}`, {problem}"), &help);
    None
}

/// What the text of a key is for, as a piece of advice.
fn purpose(key: &str) -> &'static str {
    match key {
        "when" => "say when the lane holds it",
        "from" => "say where the site gets it",
        "narrowed" => "say why the site may ask for less than the parent has",
        "overridable" => "say why the site may replace the parent's",
        "external" => "say who assembles lanes from outside",
        "issue" => "say where the work is tracked",
        "waiting_on" => "say what has to happen first",
        "name" => "give the lane's wire name",
        _ => "say why, for the next person who wonders",
    }
}
