//! The struct that `mutable()` gives.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Lifetime;

use super::generics::{self, Generics};
use super::{Expansion, expansion::as_generated, expressions};
use crate::model::{Capability, Effect, Kind};

pub(super) fn expand(cx: &Expansion<'_>) -> TokenStream {
    let Expansion {
        lib, vis, lints, ..
    } = cx;
    let Generics {
        slots_params,
        slots_args,
        slots_bounds,
        slots_type,
        ..
    } = &cx.generics;
    let slots = &cx.matrix.slots;
    let borrow = fresh_lifetime(cx);

    let mut fields = TokenStream::new();
    let mut borrows = TokenStream::new();
    for (column, capability) in slots.list.iter().enumerate() {
        if !capability.options.mutable {
            continue;
        }
        let field = capability.name.generated();
        let (ty, borrowed) = access(cx, column, capability, &borrow);
        let docs = format!("What `{}` holds.", capability.name);
        let attributes = capability.lints.attributes();
        let field_vis = as_generated(capability.vis.to_token_stream());
        fields.extend(quote!(#[doc = #docs] #attributes #field_vis #field: #ty,));
        borrows.extend(quote!(#field: #borrowed,));
    }
    if fields.is_empty() {
        return fields;
    }
    // The mutable fields may not use all of the struct's parameters.
    if !slots_params.is_empty() {
        let mut marker = "_marker".to_owned();
        while slots.columns.contains_key(&marker) {
            marker.push('_');
        }
        let marker = format_ident!("{marker}");
        fields.extend(quote!(#[doc(hidden)] #marker: #lib::PhantomData<&#borrow #slots_type>));
        borrows.extend(quote!(#marker: #lib::PhantomData));
    }
    let name = cx.fresh("Mutable");
    let with_defaults = generics::for_alias(slots.header.generics.params.iter());
    let body = cx.body(quote!(#name { #borrows }));
    quote! {
        /// The capabilities that the loop may change, from `mutable()`.
        #lints
        #vis struct #name<#borrow, #with_defaults> where #slots_bounds { #fields }

        #lints #[doc(hidden)]
        impl<#slots_params> #lib::MutableFields for #slots_type where #slots_bounds {
            type Fields<#borrow> = #name<#borrow, #slots_args> where Self: #borrow;
            #[inline] fn __mutable(&mut self) -> Self::Fields<'_> { #body }
        }
    }
}

fn fresh_lifetime(cx: &Expansion<'_>) -> Lifetime {
    let generics = &cx.matrix.slots.header.generics;
    let mut name = "'m".to_owned();
    while generics
        .lifetimes()
        .any(|param| param.lifetime.to_string() == name)
    {
        name.push('_');
    }
    Lifetime::new(&name, Span::call_site())
}

/// The type through which the loop changes a field, and how that is made from `self`.
fn access(
    cx: &Expansion<'_>,
    column: usize,
    capability: &Capability,
    borrow: &Lifetime,
) -> (TokenStream, TokenStream) {
    let lib = &cx.lib;
    let field = &capability.name;
    let ty = cx.payload_type(capability);
    if capability.options.narrow.is_some() {
        let kind = match (capability.kind, capability.options.effect) {
            (Kind::Value, _) => quote!(Value),
            (_, Some(Effect::Restriction)) => quote!(Restriction),
            _ => quote!(Slot),
        };
        let narrow = expressions::narrow(cx, column);
        let tighten = quote!(#lib::tightening(#lib::Field::#kind(&mut self.#field), #narrow));
        return (quote!(#lib::Tighten<#borrow, #ty>), tighten);
    }
    match capability.kind {
        Kind::Value => (quote!(&#borrow mut #ty), quote!(&mut self.#field)),
        Kind::Slot | Kind::Flag => (
            quote!(#lib::Option<&#borrow mut #ty>),
            quote!(#lib::Option::as_mut(&mut self.#field)),
        ),
    }
}
