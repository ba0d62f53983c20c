//! Splits a module into the items that we read and those that pass through.
//!
//! Only a marked struct or enum is parsed whole. The rest is skimmed for the names it defines, so
//! any syntax that rustc takes is fine there, and syn's `full` feature stays out of users' builds.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, discouraged::Speculative};
use syn::{Attribute, Data, DeriveInput, Fields};

use super::attrs::{self, Typos};
use super::{head::Head, salvage};
use crate::{cfg::Cfg, errors::Errors, model::Scope, name::Name, tokens};

pub(super) enum Item {
    Marked(Box<Marked>),
    /// A marker was on something that cannot be read as a struct or an enum. That has been reported.
    Misplaced(Role, TokenStream),
    Other(TokenStream),
}

pub(super) struct Marked {
    pub(super) role: Role,
    pub(super) marker: Attribute,
    pub(super) input: DeriveInput,
    /// The fields that `cfg` switched off.
    pub(super) disabled: Vec<Name>,
    /// Some entries could not be read.
    pub(super) is_partial: bool,
    pub(super) emitted: bool,
    /// Attributes that go before the author's.
    pub(super) added: TokenStream,
}

/// In the order in which they are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Capabilities,
    Resume,
    Lanes,
}

impl Role {
    const ALL: [Self; 3] = [Self::Capabilities, Self::Resume, Self::Lanes];
    const WORDS: [&str; 3] = ["capabilities", "resume", "lanes"];

    pub(super) fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }

    pub(super) fn shape(self) -> &'static str {
        match self {
            Self::Capabilities => "a struct with an `Option` field for each capability",
            Self::Resume => "an enum with a variant for each resume authority",
            Self::Lanes => "an enum with a variant for each lane",
        }
    }

    pub(super) fn fits(self, input: &DeriveInput) -> bool {
        match &input.data {
            Data::Struct(data) => {
                self == Self::Capabilities && matches!(data.fields, Fields::Named(_))
            }
            Data::Enum(_) => self != Self::Capabilities,
            Data::Union(_) => false,
        }
    }

    pub(super) fn report_misplaced(self, marker: &Attribute, errors: &mut Errors) {
        let message = format!("`#[{}]` is on the wrong kind of item", self.word());
        errors.report(marker, &message, &format!("put it on {}", self.shape()));
    }
}

impl Marked {
    pub(super) fn new(
        role: Role,
        marker: Attribute,
        mut input: DeriveInput,
        cfg: &mut Cfg,
    ) -> Self {
        cfg.retain(&mut input.generics.params, super::param_attrs);
        let mut disabled = Vec::new();
        match &mut input.data {
            Data::Struct(syn::DataStruct {
                fields: Fields::Named(fields),
                ..
            }) => {
                let fields = cfg.retain(&mut fields.named, |it| &mut it.attrs);
                disabled.extend(fields.into_iter().filter_map(|it| it.ident).map(Name::new));
            }
            Data::Enum(data) => {
                cfg.retain(&mut data.variants, |it| &mut it.attrs);
                for variant in &mut data.variants {
                    if let Fields::Unnamed(fields) = &mut variant.fields {
                        cfg.retain(&mut fields.unnamed, |it| &mut it.attrs);
                    }
                }
            }
            _ => {}
        }
        Self {
            role,
            marker,
            input,
            disabled,
            is_partial: false,
            emitted: true,
            added: TokenStream::new(),
        }
    }
}

impl Item {
    pub(super) fn marked(&mut self) -> Option<&mut Marked> {
        match self {
            Self::Marked(marked) => Some(marked),
            Self::Misplaced(..) | Self::Other(_) => None,
        }
    }

    pub(super) fn role(&self) -> Option<Role> {
        match self {
            Self::Marked(marked) => Some(marked.role),
            Self::Misplaced(role, _) => Some(*role),
            Self::Other(_) => None,
        }
    }
}

impl ToTokens for Item {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Marked(marked) if marked.emitted => {
                marked.added.to_tokens(tokens);
                marked.input.to_tokens(tokens);
            }
            Self::Marked(_) => {}
            Self::Misplaced(_, item) | Self::Other(item) => item.to_tokens(tokens),
        }
    }
}

pub(super) fn parse(
    input: ParseStream<'_>,
    scope: &mut Scope,
    cfg: &mut Cfg,
    errors: &mut Errors,
) -> syn::Result<Vec<Item>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        let ahead = input.fork();
        let mut attrs = ahead.call(Attribute::parse_outer).unwrap_or_default();
        let head = Head::skim(&ahead.fork()).unwrap_or(Head::Other);
        let enabled = matches!(head, Head::Other | Head::Defines(_)) || cfg.apply(&mut attrs);
        let is_type = matches!(head, Head::Type(_));
        if !enabled {
            items.push(Item::Other(pass_through(input, scope)?));
            continue;
        }
        head.record(scope);
        let Some((role, marker)) = take_marker(&mut attrs, is_type, errors) else {
            items.push(Item::Other(pass_through(input, scope)?));
            continue;
        };
        input.advance_to(&ahead);
        match ahead.parse::<DeriveInput>() {
            Ok(item) => {
                input.advance_to(&ahead);
                let item = DeriveInput { attrs, ..item };
                items.push(Item::Marked(Box::new(Marked::new(role, marker, item, cfg))));
            }
            Err(error) => {
                if is_type {
                    let subject = format!("the `#[{}]` item", role.word());
                    errors.unreadable(
                        &error,
                        &subject,
                        &format!(
                            "write {}, and move any `if` or `match` in a type into a `const`",
                            role.shape()
                        ),
                    );
                } else {
                    role.report_misplaced(&marker, errors);
                }
                let rest = pass_through(input, scope)?;
                items.push(
                    if let Some(item) = salvage::readable_entries(rest.clone(), role) {
                        let mut salvaged =
                            Marked::new(role, marker, DeriveInput { attrs, ..item }, cfg);
                        salvaged.is_partial = true;
                        Item::Marked(Box::new(salvaged))
                    } else {
                        Item::Misplaced(role, quote::quote!(#(#attrs)* #rest))
                    },
                );
            }
        }
    }
    Ok(items)
}

fn take_marker(
    attrs: &mut Vec<Attribute>,
    is_type: bool,
    errors: &mut Errors,
) -> Option<(Role, Attribute)> {
    let mut found = None;
    let typos = if is_type {
        Typos::on(attrs)
    } else {
        Typos::Unknowable
    };
    attrs.retain(|attr| {
        let word = attrs::recognise(
            attr,
            &Role::WORDS,
            typos,
            &|| "this item".to_owned(),
            errors,
        );
        let Some(role) = Role::ALL.into_iter().find(|it| Some(it.word()) == word) else {
            return true;
        };
        if found.is_some() {
            errors.report(
                attr,
                &format!("this item has a second marker, `#[{}]`", role.word()),
                "keep one",
            );
        } else {
            found = Some((role, attr.clone()));
        }
        false
    });
    found
}

/// Takes tokens up to where an item may end. Stopping early does no harm: the rest passes too.
fn pass_through(input: ParseStream<'_>, scope: &mut Scope) -> syn::Result<TokenStream> {
    let mut item = TokenStream::new();
    while !input.is_empty() {
        let token: TokenTree = input.parse()?;
        let ends = match &token {
            TokenTree::Punct(punct) => punct.as_char() == ';',
            TokenTree::Group(group) => {
                matches!(group.delimiter(), Delimiter::Brace | Delimiter::None)
            }
            _ => false,
        };
        item.extend([token]);
        if ends {
            break;
        }
    }
    tokens::each_path_start(item.clone(), &mut |ident| {
        scope.mentioned.insert(Name::new(ident).as_str().to_owned());
    });
    Ok(item)
}
