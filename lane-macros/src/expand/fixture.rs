//! `Fixture` and `fixture`: for tests, a builder that takes anything and whose type never changes.

use proc_macro2::TokenStream;
use quote::quote;

use super::generics::{self, Generics};
use super::setters::{self, Call};
use super::{Context, draft, expressions};
use crate::generated::Generated;
use crate::model::{Kind, Posture, SlotFault};

pub(super) fn expand(cx: &Context<'_>) -> TokenStream {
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
    let (draft_type, assembly) = (&cx.draft_type, cx.public(Generated::Assembly));
    let types = cx.matrix.slots.values().map(|it| cx.payload_type(it));
    let (start, setters, build) = (cx.body(start(cx, &lane)), setters(cx), cx.body(build(cx)));
    let also = &cx.settings.fixtures;
    let with_defaults = generics::for_alias(cx.generics.merged.iter());
    let items = quote! {
        /// For tests: a builder that takes anything, and whose type no setter changes.
        #lints #[must_use = "a fixture does nothing until `build()`"]
        #vis struct #name<#with_defaults> where #bounds {
            draft: #draft_type<#args ()>,
            values: (#(#lib::Option<#types>,)*),
        }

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

/// Where a fixture called `fixture` keeps a capability.
fn place(cx: &Context<'_>, fixture: &TokenStream, column: usize) -> TokenStream {
    let list = &cx.matrix.slots.list;
    if list[column].kind == Kind::Value {
        let earlier = list[..column].iter().filter(|it| it.kind == Kind::Value);
        let index = syn::Index::from(earlier.count());
        quote!(#fixture.values.#index)
    } else {
        let name = list[column].name.generated();
        quote!(#fixture.draft.slots.#name)
    }
}

fn start(cx: &Context<'_>, lane: &proc_macro2::Ident) -> TokenStream {
    let (lib, name, local) = (&cx.lib, cx.fresh("Fixture"), cx.fresh("started"));
    let draft = draft::empty(cx, lane, &quote!(0));
    let unset = cx.matrix.slots.values().map(|_| quote!(#lib::None));
    let empty = quote!(#name { draft: #draft, values: (#(#unset,)*) });
    let mut arms = TokenStream::new();
    for (row, lane) in cx.matrix.lanes.live().filter(|(_, it)| it.fixes_any()) {
        let fixed = cx
            .matrix
            .row(row)
            .filter(|(.., it)| matches!(it, Posture::Fixed { .. }));
        let stores = fixed.map(|(column, capability, _)| {
            let (place, value) = (
                place(cx, &quote!(#local), column),
                expressions::fixed(cx, row, column),
            );
            if capability.kind == Kind::Value {
                quote!(#place = #lib::Some(#value);)
            } else {
                quote!(#place = #value;)
            }
        });
        let pattern = cx.pattern(lane);
        arms.extend(quote!(#pattern => { #(#stores)* }));
    }
    if arms.is_empty() {
        return empty;
    }
    quote!(let mut #local = #empty; match #lane { #arms _ => {} } #local)
}

fn setters(cx: &Context<'_>) -> TokenStream {
    let (lib, value) = (&cx.lib, &cx.value);
    let setter =
        |attributes: &TokenStream, generics: &TokenStream, place: &TokenStream, call: Call| {
            let Call {
                name,
                parameter,
                given,
            } = call;
            let body = cx.body(quote!(#place = #given; self));
            quote! {
                /// Sets this, whatever the lane declares.
                #attributes pub fn #name #generics(mut self, #parameter) -> Self { #body }
            }
        };
    let (mut slots, mut others, none) =
        (TokenStream::new(), TokenStream::new(), TokenStream::new());
    for (column, capability) in cx.matrix.slots.list.iter().enumerate() {
        let attributes = capability.lints.attributes();
        if capability.kind == Kind::Slot && !cx.faulty {
            let (name, maybe) = (
                capability.name.generated(),
                capability.name.prefixed("maybe_"),
            );
            let ty = cx.payload_type(capability);
            slots.extend(quote!(#attributes #name #maybe #ty;));
        } else if capability.fault != Some(SlotFault::SetterClash) {
            let [mut plain, maybe] = setters::calls(cx, capability);
            if capability.kind == Kind::Value {
                plain.given = quote!(#lib::Some(#value));
            }
            let place = place(cx, &quote!(self), column);
            others.extend([plain, maybe].map(|call| setter(&attributes, &none, &place, call)));
        }
    }
    let lane = cx.fresh("_L");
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
        others.extend(
            calls.map(|call| setter(&attributes, &generics, &quote!(self.draft.resume), call)),
        );
    }
    quote!(#lib::fixture_slots! { #value #slots } #others)
}

fn build(cx: &Context<'_>) -> TokenStream {
    let (lib, values) = (&cx.lib, || cx.matrix.slots.values());
    let locals: Vec<_> = (0..values().count())
        .map(|index| cx.fresh(&format!("value_{index}")))
        .collect();
    let parts = draft::parts(cx, &locals.iter().map(|it| quote!(#it)).collect::<Vec<_>>());
    if locals.is_empty() {
        return quote!(let () = self.values; #lib::build(#parts));
    }
    let names = values().map(|it| it.name.as_str());
    quote! {
        match self.values {
            (#(#lib::Some(#locals),)*) => #lib::build(#parts),
            (#(#locals,)*) => #lib::values_are_unset(&[#((#names, #locals.is_some())),*]),
        }
    }
}
