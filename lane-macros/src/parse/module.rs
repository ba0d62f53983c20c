//! The module that the attribute stands on.

use proc_macro2::{Delimiter, Group, Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{AttrStyle, Attribute, Data, DeriveInput, Expr, Meta, Token, Visibility, token};

use super::attrs;
use super::capabilities::option_payload;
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
        let vis = input.parse()?;
        let keyword = input.parse()?;
        let ident: Ident = input.parse()?;
        let content;
        let brace = syn::braced!(content in input);
        cfg.read_answers(&mut attrs);
        attrs.extend(content.call(Attribute::parse_inner)?);
        let mut scope = Scope {
            has_no_prelude: attrs
                .iter()
                .any(|attr| attr.path().is_ident("no_implicit_prelude")),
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
            let word = role.word();
            let shape = role.shape();
            let message = format!("module `{}` has no `#[{word}]` item", self.name);
            let Some((index, input)) = self.likeliest_for(role) else {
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
            // It stands in for the missing marker, and has no arguments to read.
            let marker = syn::parse_quote!(#[unmarked]);
            self.items[index] = Item::Marked(Box::new(Marked::new(role, marker, input, cfg)));
        }
    }

    /// The first unmarked item that looks as if it had this role, with its index.
    fn likeliest_for(&self, role: Role) -> Option<(usize, DeriveInput)> {
        for (index, item) in self.items.iter().enumerate() {
            if let Item::Other(tokens) = item
                && let Ok(input) = syn::parse2(tokens.clone())
                && resembles(role, &input)
            {
                return Some((index, input));
            }
        }
        None
    }

    /// Puts `table` after the first paragraph of the module's docs, or after `summary` if it has
    /// none. The first paragraph is what the parent's page shows.
    pub(crate) fn insert_docs(&mut self, summary: &str, table: &str) {
        let mut index = 0;
        let mut style = AttrStyle::Outer;
        let text = if let Some(first) = self.attrs.iter().position(is_line_of_docs) {
            let paragraph = self.attrs[first..]
                .iter()
                .take_while(|attr| is_line_of_docs(attr));
            index = first + paragraph.count();
            style = self.attrs[index - 1].style;
            format!("\n\n{table}\n\n")
        } else {
            format!("{summary}\n\n{table}")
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
        if let Some(lanes) = marked.find(|item| item.role == Role::Lanes) {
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

/// Whether the attribute is a line of a doc comment, and not a blank one.
fn is_line_of_docs(attr: &Attribute) -> bool {
    let is_doc = attr.path().is_ident("doc") && attr.meta.require_name_value().is_ok();
    is_doc && attrs::doc_text(attr).is_none_or(|text| !text.trim().is_empty())
}

/// An enum with our attributes on a variant is like the lanes, and a struct with an `Option` is like
/// the capabilities.
fn resembles(role: Role, input: &DeriveInput) -> bool {
    match &input.data {
        Data::Enum(data) if role == Role::Lanes => {
            let mut on_variants = data.variants.iter().flat_map(|variant| &variant.attrs);
            on_variants.any(|attr| attrs::is_one_of(attr, &attrs::ON_VARIANTS))
        }
        Data::Struct(data) if role.fits(input) => data
            .fields
            .iter()
            .any(|field| option_payload(&field.ty).is_some()),
        _ => false,
    }
}
