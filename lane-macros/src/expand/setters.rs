//! What the builder's setters are: two for each capability, and two for each resume authority.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Expansion, docs, draft, expressions, merging, state::State};
use crate::model::{Authority, Capability, Kind, Lints};

pub(super) struct Setter<'a> {
    pub(super) name: Ident,
    /// Its `#[doc]`. `None` for a `maybe_` setter that is there only to be refused.
    pub(super) docs: Option<TokenStream>,
    pub(super) lints: Option<&'a Lints>,
    pub(super) generics: TokenStream,
    pub(super) parameter: TokenStream,
    /// The predicates that say whether the cell's state allows the call.
    pub(super) bound: TokenStream,
    /// The statements that put the parameter in `self.draft`.
    pub(super) store: TokenStream,
}

/// The setters of each cell. The last cell is the resume handle.
pub(super) fn of_cells<'a>(cx: &Expansion<'a>, state: &State) -> Vec<Vec<Setter<'a>>> {
    let mut cells = Vec::new();
    for (column, field) in cx.matrix.slots.list.iter().enumerate() {
        if field.has_setters {
            cells.push(capability(cx, state, column).into());
        } else {
            cells.push(Vec::new());
        }
    }
    let mut of_handle = Vec::new();
    for authority in cx.matrix.authorities() {
        of_handle.extend(handle(cx, state, authority));
    }
    cells.push(of_handle);
    cells
}

/// How the plain setter or the `maybe_` one is called.
pub(super) struct Call {
    pub(super) name: Ident,
    pub(super) parameter: TokenStream,
    /// What the site gave, in the type that the draft has for it.
    pub(super) given: TokenStream,
}

/// A capability's plain setter, and its `maybe_` one.
pub(super) fn calls(cx: &Expansion<'_>, capability: &Capability) -> [Call; 2] {
    let Expansion { lib, value, .. } = cx;
    let ty = cx.payload_type(capability);
    let name = capability.name.generated();
    let is_flag = capability.kind == Kind::Flag;
    let plain = if is_flag {
        Call {
            name,
            parameter: TokenStream::new(),
            given: quote!(true),
        }
    } else {
        Call {
            name,
            parameter: quote!(#value: #ty),
            given: quote!(#lib::Some(#value)),
        }
    };
    let maybe_type = if is_flag { ty } else { cx.option_of(&ty) };
    let maybe = Call {
        name: capability.name.prefixed("maybe_"),
        parameter: quote!(#value: #maybe_type),
        given: quote!(#value),
    };
    [plain, maybe]
}

fn capability<'a>(cx: &Expansion<'a>, state: &State, column: usize) -> [Setter<'a>; 2] {
    let Expansion {
        private,
        capability_module,
        ..
    } = cx;
    let capability = &cx.matrix.slots.list[column];
    let marker = capability.name.generated();
    let cell = &state.cells[column];
    let lane = &state.lane;
    // rustc's error quotes the bound and the setter's name, so it too stands at the field.
    let at = capability.name.span();
    let lib = cx.lib_at(at);
    let setter = |call: Call, docs, allows| {
        let allows = Ident::new(allows, at);
        Setter {
            name: call.name,
            docs,
            lints: Some(&capability.lints),
            generics: TokenStream::new(),
            parameter: call.parameter,
            bound: quote_spanned!(at=> #private::Declaration: #lib::#allows<#cell, #capability_module::#marker, #lane>),
            store: store(cx, state, column, &call.given),
        }
    };
    let [plain, maybe] = calls(cx, capability);
    let docs = docs::setters(cx, column);
    [
        setter(plain, Some(docs.plain), "AllowsSetter"),
        setter(maybe, docs.maybe, "AllowsMaybeSetter"),
    ]
}

fn store(cx: &Expansion<'_>, state: &State, column: usize, given: &TokenStream) -> TokenStream {
    let cell = &state.draft.cells[column];
    if !cx.setter_merges[column] {
        return quote!(self.draft.#cell = #given;);
    }
    let merge = draft::merge_field(column);
    merging::statement(
        cx,
        column,
        &quote!(self.draft.#merge),
        &quote!(self.draft.#cell),
        given,
    )
}

/// The setters for one authority. `lane` is whose handle they take, where the handle has a lane.
pub(super) fn handle_calls(
    cx: &Expansion<'_>,
    authority: Authority,
    lane: &TokenStream,
) -> [Call; 2] {
    let Expansion { lib, value, .. } = cx;
    let resume_type = &cx.generics.resume_type;
    let handle = cx.handle(authority);
    // What turns the parameter into the handle that an assembly holds.
    let make = if cx.generics.has_lane_parameter() {
        expressions::erase(cx, lane)
    } else {
        let variant_span = handle.map_or_else(Span::call_site, |handle| handle.variant.span());
        let variant = Ident::new(authority.name(), variant_span);
        quote!(<#resume_type>::#variant)
    };
    let span = handle.map_or_else(Span::call_site, |handle| handle.variant.generated_span());
    let name = Ident::new(authority.setter(), span);
    let maybe = format_ident!("maybe_{name}", span = span);
    let call = |name, parameter, given| Call {
        name,
        parameter,
        given,
    };
    match cx.handle_payload(authority, lane) {
        Some(ty) => [
            call(name, quote!(#value: #ty), quote!(#lib::Some(#make(#value)))),
            call(
                maybe,
                quote!(#value: #lib::Option<#ty>),
                quote!(#lib::Option::map(#value, #make)),
            ),
        ],
        None => [
            call(name, TokenStream::new(), quote!(#lib::Some(#make))),
            call(
                maybe,
                quote!(#value: #lib::bool),
                quote!(#value.then_some(#make)),
            ),
        ],
    }
}

fn handle<'a>(cx: &Expansion<'a>, state: &State, authority: Authority) -> [Setter<'a>; 2] {
    let Expansion {
        lib,
        private,
        value,
        ..
    } = cx;
    let cell = state.cells.last();
    let lane = &state.lane;
    let variant = Ident::new(authority.name(), Span::call_site());
    let handle = cx.handle(authority);
    let at = handle.map_or_else(Span::call_site, |handle| handle.variant.span());
    let lib_here = cx.lib_at(at);
    // An external lane's authority is that of the resume setter which it calls.
    let chooses = cx
        .settings
        .external
        .is_some()
        .then(|| quote!(self.draft.place.choose_authority(#lib::ResumeAuthority::#variant);));
    let setter = |call: Call, docs, how: TokenStream| {
        let given = call.given;
        Setter {
            name: call.name,
            docs,
            lints: handle.map(|handle| &handle.lints),
            generics: TokenStream::new(),
            parameter: call.parameter,
            bound: quote_spanned!(at=> #private::Declaration: #lib_here::AllowsResumeSetter<#cell, #lib::#variant, #lib::#how, #lane>),
            store: quote!(self.draft.resume = #given; #chooses),
        }
    };
    let [plain, maybe] = handle_calls(cx, authority, &quote!(#lane));
    let docs = docs::resume_setters(cx, authority);
    let mut plain = setter(plain, Some(docs.plain), quote!(Bound));
    // Taken as any type, another lane's handle gets our error and not "mismatched types".
    if let Some(own) = cx.generics.handle_type(&quote!(#lane)) {
        let any_type = cx.fresh("_H");
        let store = &plain.store;
        plain.store = quote!(let #value = #lib::OwnHandle::<#own, #lane>::checked(#value); #store);
        plain.generics = quote!(<#any_type>);
        plain.parameter = quote!(#value: #any_type);
        plain
            .bound
            .extend(quote!(, #any_type: #lib::OwnHandle<#own, #lane>));
    }
    [plain, setter(maybe, docs.maybe, quote!(Conditional))]
}

impl Setter<'_> {
    pub(super) fn attributes(&self) -> TokenStream {
        let mut attributes = if let Some(docs) = &self.docs {
            quote!(#docs #[inline(always)])
        } else {
            quote!(#[doc(hidden)])
        };
        attributes.extend(self.lints.map(Lints::attributes));
        attributes
    }
}
