//! What the attributes of Rust itself say about an item, field or variant.

use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, Expr, ExprLit, Lit, Meta, Path, Token};

use crate::{errors::Errors, generated::LaneTrait, model::Lints, name::Name, suggest};

pub(super) const ON_FIELDS: [&str; 1] = ["capability"];
pub(super) const POSTURES: &[&str] = ON_VARIANTS.split_at(6).0;
/// The postures come first.
pub(super) const ON_VARIANTS: [&str; 12] = [
    "bound",
    "conditional",
    "fixed",
    "inherited",
    "declined",
    "deferred",
    "resume",
    "retired",
    "lane",
    "parents",
    "escapes",
    "detached",
];

/// The attribute's name, if it is one word.
pub(super) fn word(attr: &Attribute) -> Option<Name> {
    attr.path().get_ident().cloned().map(Name::new)
}

/// Whether an attribute that is nearly one of ours may be taken for a typo.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Typos {
    Likely,
    /// The item has a derive that may have attributes of its own.
    Unknowable,
}

impl Typos {
    pub(super) fn on(attrs: &[Attribute]) -> Self {
        if derives(attrs).iter().all(is_standard_derive) {
            Self::Likely
        } else {
            Self::Unknowable
        }
    }
}

fn is_standard_derive(name: &Name) -> bool {
    let is_derived_by_us =
        |known: &LaneTrait| known.derive_in.is_some() && known.name == name.as_str();
    matches!(name.as_str(), "Debug" | "Default") || LaneTrait::ALL.iter().any(is_derived_by_us)
}

/// Which of `words` the attribute is. A typo is reported, and then read as the word that was meant.
/// `owner` says what the attribute stands on, for that error.
pub(super) fn recognise(
    attr: &Attribute,
    words: &[&'static str],
    typos: Typos,
    owner: &dyn Fn() -> String,
    errors: &mut Errors,
) -> Option<&'static str> {
    let written = word(attr)?;
    if let Some(exact) = words.iter().find(|word| **word == written.as_str()) {
        return Some(exact);
    }
    if typos == Typos::Unknowable || matches!(attr.meta, Meta::NameValue(_)) {
        return None;
    }
    let meant = suggest::closest(written.as_str(), words)?;
    let message = format!("{} has an unknown attribute `{written}`", owner());
    errors.report(&written, &message, &suggest::help(Some(meant), words));
    Some(words[meant])
}

/// Removes our attributes from an item that was not read, since rustc knows none of them.
pub(super) fn strip_ours(input: &mut DeriveInput) {
    match &mut input.data {
        Data::Struct(data) => {
            for field in &mut data.fields {
                field.attrs.retain(|attr| !is_one_of(attr, &ON_FIELDS));
            }
        }
        Data::Enum(data) => {
            for variant in &mut data.variants {
                variant.attrs.retain(|attr| !is_one_of(attr, &ON_VARIANTS));
            }
        }
        Data::Union(_) => {}
    }
}

pub(super) fn is_one_of(attr: &Attribute, words: &[&str]) -> bool {
    word(attr).is_some_and(|name| words.contains(&name.as_str()))
}

/// The doc comment, without the space that follows each `///`.
pub(super) fn docs(attrs: &[Attribute]) -> String {
    let mut docs = String::new();
    for text in attrs.iter().filter_map(doc_text) {
        for line in text.split('\n') {
            docs.push_str(line.strip_prefix(' ').unwrap_or(line).trim_end());
            docs.push('\n');
        }
    }
    docs.trim().to_owned()
}

pub(super) fn doc_text(attr: &Attribute) -> Option<String> {
    let Meta::NameValue(pair) = &attr.meta else {
        return None;
    };
    let mut value = &pair.value;
    // `macro_rules!` wraps a fragment in an invisible group.
    while let Expr::Group(group) = value {
        value = &group.expr;
    }
    match value {
        Expr::Lit(ExprLit {
            lit: Lit::Str(text),
            ..
        }) if pair.path.is_ident("doc") => Some(text.value()),
        _ => None,
    }
}

pub(super) fn lints(attrs: &[Attribute]) -> Lints {
    let mut lints = Lints::default();
    for attr in attrs {
        match (word(attr).as_ref().map(Name::as_str), &attr.meta) {
            (Some("deprecated"), _) => lints.deprecated = Some(attr.clone()),
            (Some("allow" | "expect"), Meta::List(list)) => {
                // An `expect` would warn on each generated item that does not set the lint off.
                let names = &list.tokens;
                quote!(#[allow(#names)]).to_tokens(&mut lints.allowed);
            }
            _ => {}
        }
    }
    lints
}

/// The last segment of each derive.
pub(super) fn derives(attrs: &[Attribute]) -> Vec<Name> {
    let mut names = Vec::new();
    for attr in attrs {
        if attr.path().is_ident("derive")
            && let Ok(paths) = attr.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)
        {
            names.extend(paths.iter().filter_map(last_segment));
        }
    }
    names
}

pub(super) fn last_segment(path: &Path) -> Option<Name> {
    path.segments
        .last()
        .map(|segment| Name::new(segment.ident.clone()))
}

/// Reports `#[non_exhaustive]` and removes it. `lost` is the check that it would switch off.
pub(super) fn refuse_non_exhaustive(input: &mut DeriveInput, lost: &str, errors: &mut Errors) {
    for attr in input
        .attrs
        .extract_if(.., |attr| attr.path().is_ident("non_exhaustive"))
    {
        let message = format!("`{}` may not be `#[non_exhaustive]`", input.ident);
        errors.report(&attr, &message, &format!("remove it, so that {lost}"));
    }
}
