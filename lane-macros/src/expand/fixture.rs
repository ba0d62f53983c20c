//! `Fixture` and `fixture`: for tests, a builder that takes anything and whose type never changes.

use proc_macro2::TokenStream;
use quote::quote;

use super::generics::{self, Generics};
use super::setters::{self, Call};
use super::{Context, draft::Draft, expressions};
use crate::generated::Generated;
use crate::model::{Kind, Posture, SlotFault};

pub(super) fn expand(cx: &Context<'_>, draft: &Draft) -> TokenStream {
    let (lib, lints, vis, lane_type) = (&cx.lib, &cx.lints, &cx.vis, &cx.lane_type);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let (name, function, lane) = (
        cx.fresh("Fixture"),
        cx.public(Generated::Fixture),
        cx.fresh("lane"),
    );
    let (draft_type, assembly) = (draft.ty(cx, &quote!(())), cx.public(Generated::Assembly));
    let (start, setters, build) = (
        cx.body(start(cx, draft, &lane)),
        setters(cx, draft),
        cx.body(build(cx, draft)),
    );
    let also = &cx.settings.fixtures;
    let with_defaults = generics::for_alias(cx.generics.merged.iter());
    let items = quote! {
        /// For tests: a builder that takes anything, and whose type no setter changes.
        #lints #[must_use = "a fixture does nothing until `build()`"]
        #vis struct #name<#with_defaults> where #bounds { draft: #draft_type }

        #lints
        impl<#params> #name<#args> where #bounds {
            #setters

            /// Seals what was set. It panics, with their names, if any values are unset.
            #[must_use] #[track_caller]
            pub fn build(self) -> self::#assembly<#args> { #build }
        }
    };
    let gate = quote!(#[cfg(any(test, #also))]);
    quote! {
        #gate #lib::items! { #items }

        // Gated by itself, so that rustc can say why it is missing.
        /// For tests: starts with only the lane's `fixed` cells.
        #gate #lints
        #vis fn #function<#params>(#lane: #lane_type) -> #name<#args> where #bounds { #start }
    }
}

fn start(cx: &Context<'_>, draft: &Draft, lane: &proc_macro2::Ident) -> TokenStream {
    let (name, local) = (cx.fresh("Fixture"), cx.fresh("started"));
    let empty = draft.empty(cx, lane, &quote!(0));
    let empty = quote!(#name { draft: #empty });
    let mut arms = TokenStream::new();
    for (row, lane) in cx.matrix.lanes.live().filter(|(_, it)| it.fixes_any()) {
        let fixed = cx
            .matrix
            .row(row)
            .filter(|(.., it)| matches!(it, Posture::Fixed { .. }));
        let stores = fixed.map(|(column, ..)| {
            let (path, value) = (draft.cell(column), expressions::fixed(cx, row, column));
            quote!(#local.draft.#path = #value;)
        });
        let pattern = cx.pattern(lane);
        arms.extend(quote!(#pattern => { #(#stores)* }));
    }
    if arms.is_empty() {
        return empty;
    }
    quote!(let mut #local = #empty; match #lane { #arms _ => {} } #local)
}

fn setters(cx: &Context<'_>, draft: &Draft) -> TokenStream {
    let (lib, value) = (&cx.lib, &cx.value);
    let setter =
        |attributes: &TokenStream, generics: &TokenStream, path: &TokenStream, call: Call| {
            let Call {
                name,
                parameter,
                given,
            } = call;
            let body = cx.body(quote!(self.draft.#path = #given; self));
            quote! {
                /// Sets this, whatever the lane declares.
                #attributes pub fn #name #generics(mut self, #parameter) -> Self { #body }
            }
        };
    let (mut slots, mut others, none) =
        (TokenStream::new(), TokenStream::new(), TokenStream::new());
    for (column, capability) in cx.matrix.slots.list.iter().enumerate() {
        let (attributes, path) = (capability.lints.attributes(), draft.cell(column));
        if capability.kind != Kind::Flag && !cx.faulty {
            let (name, maybe) = (
                capability.name.generated(),
                capability.name.prefixed("maybe_"),
            );
            let ty = cx.payload_type(capability);
            slots.extend(quote!(#attributes #name #maybe (#path) #ty;));
        } else if capability.fault != Some(SlotFault::SetterClash) {
            let calls = setters::calls(cx, capability);
            others.extend(calls.map(|call| setter(&attributes, &none, &path, call)));
        }
    }
    let (lane, path) = (cx.fresh("_L"), draft.cell(cx.matrix.slots.list.len()));
    let generics = if cx.generics.has_lane_parameter() {
        quote!(<#lane>)
    } else {
        TokenStream::new()
    };
    for authority in cx.matrix.authorities() {
        let attributes = cx
            .handle(authority)
            .map(|it| it.lints.attributes())
            .unwrap_or_default();
        let calls = setters::handle_calls(cx, authority, &quote!(#lane));
        others.extend(calls.map(|call| setter(&attributes, &generics, &path, call)));
    }
    quote!(#lib::fixture_slots! { #value #slots } #others)
}

fn build(cx: &Context<'_>, draft: &Draft) -> TokenStream {
    let (lib, finished) = (&cx.lib, draft.finished());
    let list = cx.matrix.slots.list.iter().enumerate();
    let values = list.filter(|(_, it)| it.kind == Kind::Value);
    let values = values.map(|(column, value)| {
        let (name, path) = (value.name.as_str(), draft.cell(column));
        quote!((#name, #lib::Option::is_some(&self.draft.#path)))
    });
    quote!(#lib::require_values(&[#(#values),*]); #finished)
}
