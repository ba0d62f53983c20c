//! What the builder's setters are: two for each capability, and two for each resume authority.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::{Context, docs, state::State};
use crate::model::{Authority, Lints, Payload, SlotFault};
use crate::tokens;

pub(super) struct Setter<'a> {
    pub(super) name: Ident,
    /// `None` for a `maybe_` setter that is there only to be refused.
    pub(super) docs: Option<String>,
    pub(super) lints: Option<&'a Lints>,
    pub(super) parameter: TokenStream,
    /// The trait that says whether the cell's state allows the call.
    pub(super) bound: TokenStream,
    /// Stores the parameter in `draft`.
    pub(super) statement: TokenStream,
}

/// The setters of one cell. The last cell is the resume handle.
pub(super) fn of_cell<'a>(cx: &Context<'a>, state: &State, cell: usize) -> Vec<Setter<'a>> {
    match cx.matrix.slots.list.get(cell) {
        Some(capability) if capability.fault == Some(SlotFault::SetterClash) => Vec::new(),
        Some(_) => capability(cx, state, cell).into(),
        None => cx
            .matrix
            .authorities()
            .into_iter()
            .flat_map(|it| handle(cx, state, it))
            .collect(),
    }
}

/// With nothing to drop, an assignment is as good as `fill` and less to compile.
pub(super) fn store(
    cx: &Context<'_>,
    is_copy: bool,
    place: &TokenStream,
    option: &TokenStream,
) -> TokenStream {
    let lib = &cx.lib;
    if is_copy {
        quote!(#place = #option;)
    } else {
        quote!(#lib::fill(&mut #place, #option);)
    }
}

fn capability<'a>(cx: &Context<'a>, state: &State, column: usize) -> [Setter<'a>; 2] {
    let (lib, names, value, draft) = (&cx.lib, &cx.capability_module, &cx.value, &cx.draft);
    let capability = &cx.matrix.slots.list[column];
    let (name, cell, lane) = (
        capability.name.generated(),
        &state.cells[column],
        &state.lane,
    );
    let ty = tokens::replace_self(capability.payload.ty.clone(), &cx.generics.slots_type);
    let (place, narrowed) = (quote!(#draft.slots.#name), cx.matrix.is_narrowed(column));
    let store = |option| {
        let option = if narrowed {
            quote!(#draft.barred.admit(#column, #option))
        } else {
            option
        };
        store(cx, capability.payload.is_copy, &place, &option)
    };
    let (plain_docs, maybe_docs) = docs::setters(cx, column);
    let maybe = Setter {
        name: capability.name.prefixed("maybe_"),
        docs: maybe_docs,
        lints: Some(&capability.lints),
        parameter: quote!(#value: #lib::Option<#ty>),
        bound: quote!(#lib::SetMaybe<#cell, #names::#name, #lane>),
        statement: store(quote!(#value)),
    };
    let plain = Setter {
        docs: Some(plain_docs),
        lints: maybe.lints,
        parameter: quote!(#value: #ty),
        bound: quote!(#lib::Set<#cell, #names::#name, #lane>),
        statement: store(quote!(#lib::Some(#value))),
        name,
    };
    [plain, maybe]
}

fn handle<'a>(cx: &Context<'a>, state: &State, authority: Authority) -> [Setter<'a>; 2] {
    let (lib, value, draft, resume_type) =
        (&cx.lib, &cx.value, &cx.draft, &cx.generics.resume_type);
    let (cell, lane) = (state.cells.last(), &state.lane);
    let handles = cx.matrix.resume.iter().flat_map(|it| &it.handles);
    let is_copy = handles
        .clone()
        .flat_map(|it| &it.payload)
        .all(|it| it.is_copy);
    let handle = handles.clone().find(|it| it.authority == authority);
    let span = handle.map_or_else(Span::call_site, |it| it.variant.generated_span());
    let variant = Ident::new(authority.name(), span);
    let make = quote!(<#resume_type>::#variant);
    let (parameters, options) = match handle.and_then(|it| it.payload.as_ref()) {
        Some(Payload { ty, .. }) => {
            let ty = tokens::replace_self(ty.clone(), resume_type);
            (
                (quote!(#value: #ty), quote!(#value: #lib::Option<#ty>)),
                (
                    quote!(#lib::Some(#make(#value))),
                    quote!(#lib::Option::map(#value, #make)),
                ),
            )
        }
        None => (
            (TokenStream::new(), quote!(#value: #lib::bool)),
            (quote!(#lib::Some(#make)), quote!(#value.then_some(#make))),
        ),
    };
    let (place, (plain_docs, maybe_docs)) =
        (quote!(#draft.resume), docs::resume_setters(cx, authority));
    let plain = Setter {
        name: Ident::new(authority.setter(), span),
        docs: Some(plain_docs),
        lints: handle.map(|it| &it.lints),
        parameter: parameters.0,
        bound: quote!(#lib::Resume<#cell, #lib::#variant, #lib::Bound, #lane>),
        statement: store(cx, is_copy, &place, &options.0),
    };
    let maybe = Setter {
        name: format_ident!("maybe_{}", plain.name),
        docs: maybe_docs,
        lints: plain.lints,
        parameter: parameters.1,
        bound: quote!(#lib::Resume<#cell, #lib::#variant, #lib::Conditional, #lane>),
        statement: store(cx, is_copy, &place, &options.1),
    };
    [plain, maybe]
}

impl Setter<'_> {
    pub(super) fn attributes(&self) -> TokenStream {
        let mut attributes = if let Some(docs) = &self.docs {
            quote!(#[doc = #docs])
        } else {
            quote!(#[doc(hidden)])
        };
        if let Some(Lints {
            deprecated,
            allowed,
        }) = self.lints
        {
            attributes.extend(quote!(#deprecated #allowed));
        }
        attributes
    }
}
