//! What a function's code mentions, kept as hashes, so that only the likely ones are parsed again.
//!
//! Leads are read from tokens, without their grammar. One too many costs only time, but one too few
//! hides a function from the survey.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use syn::{FnArg, ReturnType, Signature, Type};

use super::token_shapes::{
    assigned_place, borrowed_place, entries, is_a_pattern, is_capitalised, looks_like_fields,
};
use super::tokens::Token::{self, Braces, Brackets, Joint, Mark, Parentheses, Word};
use super::types::{self, plain};
use super::{FunctionId, macros};

pub(super) type Key = u32;

/// Fewer arguments than this are not a lane's capabilities.
pub(super) const MANY_ARGUMENTS: usize = 3;

/// The methods that can put something into a field.
const FILLING: [&str; 12] = [
    "insert",
    "replace",
    "get_or_insert",
    "get_or_insert_with",
    "get_or_insert_default",
    "get_or_init",
    "store",
    "swap",
    "set",
    "push",
    "extend",
    "clone_from",
];

#[derive(Clone, Copy, Hash)]
pub(crate) enum Lead<'a> {
    /// Its body names the type.
    Makes(&'a str),
    /// It names a function or a method.
    Calls(&'a str),
    /// It may call a method of this name with no argument but the receiver.
    CallsWithoutArguments(&'a str),
    /// It assigns to a field, borrows it mutably, or calls a method that fills it.
    Changes(&'a str),
    /// Its result holds the type by value.
    Returns(&'a str),
    /// It has a parameter that holds the type by value.
    Takes(&'a str),
    /// It has a `&mut` parameter that holds the type.
    Borrows(&'a str),
    /// It gives `None` or `false` to this field of a type, or this position of a function.
    Empties(&'a str, &'a str),
    /// It gives anything else there.
    Fills(&'a str, &'a str),
    /// It has a literal of the type with a base.
    Extends(&'a str),
}

impl Lead<'_> {
    pub(super) fn key(self) -> Key {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(self);
        (hash >> Key::BITS)
            .try_into()
            .expect("half of the bits are left")
    }
}

/// A lead of one function. These are most of the index, so they are kept narrow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub(super) key: Key,
    function: u32,
}

impl Entry {
    pub(super) fn new(key: Key, function: FunctionId) -> Self {
        let function = u32::try_from(function).expect("so many functions do not fit in memory");
        Self { key, function }
    }

    pub(super) fn function(self) -> FunctionId {
        self.function as FunctionId
    }
}

/// Gathers the leads of one function.
pub(super) struct Finder<'a> {
    /// What `Self` stands for.
    owner: &'a str,
    pub(super) keys: Vec<Key>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(owner: &'a str) -> Self {
        let keys = Vec::new();
        Self { owner, keys }
    }

    pub(super) fn signature(&mut self, signature: &Signature) {
        if let ReturnType::Type(_, ty) = &signature.output {
            self.type_names(ty, |name| Lead::Returns(name));
        }
        for input in &signature.inputs {
            let FnArg::Typed(parameter) = input else {
                continue;
            };
            match &*parameter.ty {
                Type::Reference(reference) if reference.mutability.is_some() => {
                    self.type_names(&reference.elem, |name| Lead::Borrows(name));
                }
                ty => self.type_names(ty, |name| Lead::Takes(name)),
            }
        }
    }

    /// For code that cannot be parsed, any word may be anything.
    pub(super) fn words(&mut self, call: &syn::Macro) {
        for word in macros::words(call.tokens.clone()) {
            self.add(Lead::Makes(&word));
            self.add(Lead::Calls(&word));
            self.add(Lead::CallsWithoutArguments(&word));
        }
    }

    fn add(&mut self, lead: Lead<'_>) {
        self.keys.push(lead.key());
    }

    fn name<'word>(&self, word: &'word str) -> &'word str
    where
        'a: 'word,
    {
        if word == "Self" { self.owner } else { word }
    }

    fn type_names(&mut self, ty: &Type, lead: fn(&str) -> Lead<'_>) {
        if let Type::Tuple(tuple) = ty {
            for element in &tuple.elems {
                self.type_names(element, lead);
            }
        } else if let Some(segment) = types::head(ty) {
            match types::first_argument(segment) {
                Some(inner) => self.type_names(inner, lead),
                None if segment.ident == "String" || segment.ident == "bool" => return,
                None => {}
            }
            self.add(lead(self.name(&plain(&segment.ident))));
        }
    }

    pub(super) fn code(&mut self, tokens: &[Token]) {
        for (position, token) in tokens.iter().enumerate() {
            let before = &tokens[..position];
            let after = &tokens[position + 1..];
            match token {
                Word(word) => self.word(before, word, after),
                Mark('=') | Joint('=') => self.changed(assigned_place(before, token, after)),
                Parentheses(inner) | Brackets(inner) | Braces(inner) => self.code(inner),
                _ => {}
            }
        }
    }

    fn word(&mut self, before: &[Token], word: &str, after: &[Token]) {
        if word == "mut" && matches!(before, [.., Mark('&')]) {
            return self.changed(borrowed_place(after));
        }
        let is_in_a_path = matches!(before, [.., Joint(':'), Mark(':')]);
        let is_a_last_part = !matches!(after, [Joint(':'), Mark(':'), Word(_), ..]);
        let is_called = matches!(after, [Parentheses(_), ..] | [Joint(':'), Joint(':'), ..]);
        if is_called || (is_in_a_path && is_a_last_part) {
            self.add(Lead::Calls(word));
            let is_a_method = matches!(before, [.., Mark('.')]);
            let has_arguments = matches!(after, [Parentheses(list), ..] if !list.is_empty());
            if is_in_a_path || (is_a_method && !has_arguments) {
                self.add(Lead::CallsWithoutArguments(word));
            }
        }
        if let [Parentheses(arguments), ..] = after {
            self.arguments(word, arguments);
            if let [receiver @ .., Mark('.')] = before
                && FILLING.contains(&word)
            {
                self.changed(receiver);
            }
            return;
        }

        let is_a_variant = is_a_last_part
            && matches!(before, [.., Word(owner), Joint(':'), Mark(':')] if is_capitalised(owner));
        let has_fields = matches!(after, [Braces(inner), ..] if looks_like_fields(inner));
        if !is_a_variant && (is_capitalised(word) || has_fields || !is_a_last_part) {
            self.add(Lead::Makes(self.name(word)));
        }
        if let [Braces(fields), following @ ..] = after
            && has_fields
            && !is_a_pattern(fields, following)
        {
            self.literal(self.name(word), fields);
        }
    }

    fn literal(&mut self, ty: &str, fields: &[Token]) {
        for field in entries(fields) {
            match field {
                [Word(name)] => self.add(Lead::Fills(ty, name)),
                [Word(name), Mark(':') | Joint(':'), value @ ..] => self.given(ty, name, value),
                [Joint('.'), ..] => self.add(Lead::Extends(ty)),
                _ => {}
            }
        }
    }

    fn arguments(&mut self, function: &str, arguments: &[Token]) {
        if entries(arguments).count() >= MANY_ARGUMENTS {
            for (position, argument) in entries(arguments).enumerate() {
                self.given(function, &position.to_string(), argument);
            }
        }
    }

    fn given(&mut self, receiver: &str, slot: &str, value: &[Token]) {
        self.add(match value {
            [Word(word)] if word == "None" || word == "false" => Lead::Empties(receiver, slot),
            _ => Lead::Fills(receiver, slot),
        });
    }

    /// Notes each field on the way to the place that the tokens end with, as in `*a.b.c.lock()`.
    fn changed(&mut self, mut tokens: &[Token]) {
        loop {
            tokens = match tokens {
                [rest @ .., Mark('.'), Word(_), Parentheses(_)] => rest,
                [rest @ .., Mark('.'), Word(field)] => {
                    self.add(Lead::Changes(field));
                    rest
                }
                [
                    rest @ ..,
                    Parentheses(inner) | Brackets(inner) | Braces(inner),
                ] => {
                    // An assignment may take a tuple, an array or a struct apart.
                    for place in entries(inner) {
                        self.changed(place);
                    }
                    if matches!(tokens, [.., Braces(_)]) {
                        return;
                    }
                    rest
                }
                [rest @ .., Mark('?') | Joint('?')] | [rest @ .., Mark('.'), Token::Literal] => {
                    rest
                }
                _ => return,
            };
        }
    }
}
