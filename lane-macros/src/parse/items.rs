//! Splits a module into the items that we read and those that pass through.
//!
//! Only a marked struct or enum is parsed whole. The rest is skimmed for the names it defines, so
//! any syntax that rustc takes is fine there, and syn's `full` feature stays out of users' builds.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser, discouraged::Speculative};
use syn::{Attribute, DeriveInput, Token};

use super::attrs::{self, Typos};
use super::marked::{self, Marked, Role};
use super::{head::Head, salvage};
use crate::errors::{Errors, Excuse};
use crate::fragments::{self, Depth};
use crate::{cfg::Cfg, model::Scope};

pub(super) enum Item {
    Marked(Box<Marked>),
    /// A marker was on something that cannot be read as a struct or an enum. That has been reported.
    Misplaced(Role, TokenStream),
    Other(TokenStream),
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
            Self::Marked(marked) => marked.to_tokens(tokens),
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
    let mut reader = Reader {
        has_fragments: fragments::any_in(input.cursor()),
        scope,
        cfg,
        errors,
    };
    if reader.has_fragments {
        let tokens = fragments::keep_grouping(input.parse()?, Depth::TopLevel);
        let parser = |input: ParseStream<'_>| reader.items(input);
        parser.parse2(tokens)
    } else {
        reader.items(input)
    }
}

struct Reader<'a> {
    /// The module comes from `macro_rules!`, and has some of its fragments.
    has_fragments: bool,
    scope: &'a mut Scope,
    cfg: &'a mut Cfg,
    errors: &'a mut Errors,
}

impl Reader<'_> {
    fn items(&mut self, input: ParseStream<'_>) -> syn::Result<Vec<Item>> {
        let mut items = Vec::new();
        while !input.is_empty() {
            items.push(self.item(input)?);
        }
        Ok(items)
    }

    fn item(&mut self, input: ParseStream<'_>) -> syn::Result<Item> {
        let ahead = input.fork();
        let mut attrs = ahead.call(Attribute::parse_outer).unwrap_or_default();
        let head = Head::skim(&ahead.fork()).unwrap_or(Head::Other);
        let is_type = matches!(head, Head::Type(_));
        let is_alias = matches!(head, Head::Alias(_));
        // A predicate costs a second pass, so `cfg` is applied only where it can change the matrix.
        let ignores_cfg = matches!(head, Head::Other | Head::Defines(_));
        let mut marker = None;
        if ignores_cfg || self.cfg.apply(&mut attrs) {
            head.record(self.scope);
            marker = take_marker(&mut attrs, is_type, self.errors);
        }
        let Some((role, marker)) = marker else {
            return pass_through(input, self.scope).map(Item::Other);
        };
        input.advance_to(&ahead);

        let mut aliased = None;
        let mut excuse = None;
        let item = if is_alias && matches!(role, Role::Resume | Role::Context) {
            let item = marked::alias_head(input)?;
            aliased = Some(alias_tail(input, self.scope)?);
            item
        } else {
            match self.whole(&ahead) {
                Ok(item) => {
                    input.advance_to(&ahead);
                    item
                }
                Err(error) => {
                    excuse = Some(self.report_unreadable(&error, role, &marker, is_type));
                    let rest = pass_through(input, self.scope)?;
                    let Some(item) = salvage::readable_entries(rest.clone(), role) else {
                        return Ok(Item::Misplaced(role, quote::quote!(#(#attrs)* #rest)));
                    };
                    item
                }
            }
        };
        let item = Marked::new(role, marker, DeriveInput { attrs, ..item }, self.cfg);
        Ok(Item::Marked(Box::new(Marked {
            aliased,
            excuse,
            ..item
        })))
    }

    /// All of a marked item is taken apart, so every fragment in it needs its grouping kept.
    fn whole(&self, input: ParseStream<'_>) -> syn::Result<DeriveInput> {
        if !self.has_fragments {
            return input.parse();
        }
        let rest = fragments::keep_grouping(input.fork().parse()?, Depth::Throughout);
        let parser = |input: ParseStream<'_>| {
            let item: DeriveInput = input.parse()?;
            let after_item: TokenStream = input.parse()?;
            Ok((item, after_item))
        };
        let (item, after_item) = parser.parse2(rest.clone())?;
        // The item was read from a copy, so `input` has yet to step over it.
        let item_length = rest.into_iter().count() - after_item.into_iter().count();
        for _ in 0..item_length {
            input.parse::<TokenTree>()?;
        }
        Ok(item)
    }

    fn report_unreadable(
        &mut self,
        error: &syn::Error,
        role: Role,
        marker: &Attribute,
        is_type: bool,
    ) -> Excuse {
        if !is_type {
            return role.report_misplaced(marker, self.errors);
        }
        let help = format!(
            "write {}, and move any `if` or `match` in a type into a `const`",
            role.shape()
        );
        let subject = format!("the `#[{}]` item", role.word());
        self.errors.unreadable(error, &subject, &help)
    }
}

/// The rest of an alias, through its semicolon.
fn alias_tail(input: ParseStream<'_>, scope: &mut Scope) -> syn::Result<TokenStream> {
    let mut tail = TokenStream::new();
    while !input.is_empty() && !input.peek(Token![;]) {
        tail.extend([input.parse::<TokenTree>()?]);
    }
    tail.extend(input.parse::<Option<Token![;]>>()?.into_token_stream());
    scope.mention(&tail);
    Ok(tail)
}

/// Takes our markers out of `attrs`, and gives the first.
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
        // Other crates have a `#[context("…")]` for functions.
        if attr.path().is_ident("context") && attr.meta.require_path_only().is_err() {
            return true;
        }
        let owner = || "this item".to_owned();
        let word = attrs::recognise(attr, &Role::WORDS, typos, &owner, errors);
        let Some(role) = Role::ALL.into_iter().find(|role| Some(role.word()) == word) else {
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
    scope.mention(&item);
    Ok(item)
}
