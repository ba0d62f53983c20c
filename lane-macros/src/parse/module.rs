//! The module that the attribute stands on.

use proc_macro2::{Delimiter, Group, Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{AttrStyle, Attribute, DeriveInput, Expr, Meta, Token, Visibility, token};

use super::attrs;
use super::items::{self, Item};
use super::marked::{Marked, Role};
use crate::{cfg::Cfg, errors::Errors, model::Scope, name::Name};

pub(crate) struct Module {
    pub(crate) name: Name,
    pub(crate) scope: Scope,
    pub(super) items: Vec<Item>,
    /// Outer, then inner.
    attrs: Vec<Attribute>,
    vis: Visibility,
    keyword: Token![mod],
    brace: token::Brace,
}

pub(crate) fn module(tokens: TokenStream, cfg: &mut Cfg, errors: &mut Errors) -> Option<Module> {
    let parser = |input: ParseStream<'_>| {
        let mut attrs = input.call(Attribute::parse_outer)?;
        let (vis, keyword, ident): (_, _, Ident) = (input.parse()?, input.parse()?, input.parse()?);
        let content;
        let brace = syn::braced!(content in input);
        cfg.read_answers(&mut attrs);
        attrs.extend(content.call(Attribute::parse_inner)?);
        let mut scope = Scope {
            has_no_prelude: attrs
                .iter()
                .any(|it| it.path().is_ident("no_implicit_prelude")),
            ..Scope::default()
        };
        let items = items::parse(&content, &mut scope, cfg, errors)?;
        Ok(Module {
            name: Name::new(ident),
            scope,
            items,
            attrs,
            vis,
            keyword,
            brace,
        })
    };
    let module = parser.parse2(tokens).ok();
    if module.is_none() {
        errors.report(
            &TokenStream::new(),
            "`#[lane_matrix]` goes on an inline module",
            "write `mod turn { … }` around a `#[capabilities]` struct and a `#[lanes]` enum",
        );
    }
    module
}

impl Module {
    /// Reports each missing marker, and carries on with the item that it most likely belongs on.
    pub(super) fn find_unmarked(&mut self, cfg: &mut Cfg, errors: &mut Errors) {
        for role in [Role::Capabilities, Role::Lanes] {
            if self.items.iter().any(|item| item.role() == Some(role)) {
                continue;
            }
            let likely = self.items.iter_mut().find_map(|item| {
                let Item::Other(tokens) = item else {
                    return None;
                };
                let input = syn::parse2(tokens.clone())
                    .ok()
                    .filter(|it| resembles(role, it))?;
                Some((item, input))
            });
            let (word, shape) = (role.word(), role.shape());
            let message = format!("module `{}` has no `#[{word}]` item", self.name);
            let Some((item, input)) = likely else {
                errors.report(
                    &self.name,
                    &message,
                    &format!("add {shape}, marked `#[{word}]`"),
                );
                continue;
            };
            let name = &input.ident;
            errors.report(
                name,
                &message,
                &format!("if `{name}` is meant, mark it `#[{word}]`"),
            );
            let marker = syn::parse_quote!(#[unmarked]);
            *item = Item::Marked(Box::new(Marked::new(role, marker, input, cfg)));
        }
    }

    /// Puts `table` after the first paragraph of the module's docs, or after `summary` if it has
    /// none. The first paragraph is what the parent's page shows.
    pub(crate) fn insert_docs(&mut self, summary: &str, table: &str) {
        let is_doc = |attr: &Attribute| {
            attr.path().is_ident("doc") && attr.meta.require_name_value().is_ok()
        };
        let is_blank =
            |attr: &Attribute| attrs::doc_text(attr).is_some_and(|it| it.trim().is_empty());
        let first = self
            .attrs
            .iter()
            .position(|attr| is_doc(attr) && !is_blank(attr));
        let (index, style, text) = match first {
            Some(first) => {
                let lines = self.attrs[first..]
                    .iter()
                    .take_while(|it| is_doc(it) && !is_blank(it));
                let end = first + lines.count();
                (end, self.attrs[end - 1].style, format!("\n\n{table}\n\n"))
            }
            None => (0, AttrStyle::Outer, format!("{summary}\n\n{table}")),
        };
        // As verbatim tokens, the long text is not parsed again.
        let mut attr: Attribute = syn::parse_quote!(#[doc = ""]);
        if let Meta::NameValue(pair) = &mut attr.meta {
            pair.value = Expr::Verbatim(text.into_token_stream());
        }
        self.attrs.insert(index, Attribute { style, ..attr });
    }

    pub(crate) fn add_to_lanes_enum(&mut self, attr: &TokenStream) {
        let mut marked = self.items.iter_mut().filter_map(Item::marked);
        if let Some(lanes) = marked.find(|it| it.role == Role::Lanes) {
            lanes.added = attr.clone();
        }
    }

    /// The module with `generated` at its end.
    pub(crate) fn into_tokens(self, generated: &TokenStream) -> TokenStream {
        let Self {
            name,
            items,
            attrs,
            vis,
            keyword,
            brace,
            ..
        } = self;
        let (outer, inner): (Vec<_>, Vec<_>) = attrs
            .iter()
            .partition(|attr| matches!(attr.style, AttrStyle::Outer));
        let mut body = Group::new(Delimiter::Brace, quote!(#(#inner)* #(#items)* #generated));
        body.set_span(brace.span.join());
        let mut tokens = quote!(#(#outer)* #vis #keyword #name);
        body.to_tokens(&mut tokens);
        tokens
    }
}

fn resembles(role: Role, input: &DeriveInput) -> bool {
    let is_ours =
        |attr| attrs::word(attr).is_some_and(|it| attrs::ON_VARIANTS.contains(&it.as_str()));
    match &input.data {
        syn::Data::Enum(data) if role == Role::Lanes => {
            data.variants.iter().flat_map(|it| &it.attrs).any(is_ours)
        }
        syn::Data::Struct(data) if role.fits(input) => data
            .fields
            .iter()
            .any(|it| super::capabilities::option_payload(&it.ty).is_some()),
        _ => false,
    }
}
