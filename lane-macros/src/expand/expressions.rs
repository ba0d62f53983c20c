//! A function for each `fixed` value, each `narrow`, and the erasing of a resume handle's lane.
//!
//! There each is checked once, whether or not a site uses it, and sees none of our locals.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Context, generics::Generics};
use crate::model::{Kind, Posture};

const ERASE: &str = "__erase_lane";

pub(super) fn expand(cx: &Context<'_>) -> TokenStream {
    let Context { matrix, lints, .. } = cx;
    let mut functions = TokenStream::new();
    for (column, capability) in matrix.slots.list.iter().enumerate() {
        if let (Some(narrow), None) = (&capability.options.narrow, capability.fault) {
            let (name, ty, narrow) = (narrow_name(column), &capability.payload.ty, &narrow.tokens);
            functions
                .extend(quote!(#[inline(always)] fn #name() -> fn(#ty, #ty) -> #ty { (#narrow) }));
        }
    }
    for (row, lane) in matrix.lanes.live().filter(|(_, it)| it.fixes_any()) {
        let allowed = &lane.lints.allowed;
        for (column, capability, posture) in matrix.row(row) {
            if let (Posture::Fixed { value, .. }, Kind::Slot | Kind::Value) =
                (posture, capability.kind)
            {
                let (name, ty, value) = (
                    fixed_name(row, column),
                    &capability.payload.ty,
                    &value.tokens,
                );
                functions.extend(quote!(#allowed #[inline] fn #name() -> #ty { (#value) }));
            }
        }
    }
    let (params, _, bounds) = matrix.slots.header.generics.split_for_impl();
    let slots_type = &cx.generics.slots_type;
    let block = (!functions.is_empty())
        .then(|| quote!(#lints impl #params #slots_type #bounds { #functions }));
    let erase = erase_function(cx);
    quote!(#block #erase)
}

/// With the alias's span, so that a missing impl is reported there, and once.
fn erase_function(cx: &Context<'_>) -> Option<TokenStream> {
    let (lib, lints, value, lane) = (&cx.lib, &cx.lints, &cx.value, cx.fresh("_L"));
    let handle = cx.generics.handle_type(&quote!(#lane))?;
    let Generics {
        params,
        bounds,
        resume_type,
        ..
    } = &cx.generics;
    let (name, at) = (
        cx.fresh(ERASE),
        cx.matrix.resume.as_ref()?.header.name.generated_span(),
    );
    let mut handle_value = value.clone();
    handle_value.set_span(at);
    let body = quote_spanned!(at=> #lib::erase_lane(#handle_value));
    Some(quote! {
        #lints #[inline(always)]
        fn #name<#params #lane>(#value: #handle) -> #resume_type where #bounds { #body }
    })
}

fn narrow_name(column: usize) -> Ident {
    format_ident!("__narrow_{column}")
}

fn fixed_name(row: usize, column: usize) -> Ident {
    format_ident!("__fixed_{row}_{column}")
}

/// The capability's `narrow`, or what stands in for one.
pub(super) fn narrow(cx: &Context<'_>, column: usize) -> TokenStream {
    let (lib, slots_type, name) = (&cx.lib, &cx.generics.slots_type, narrow_name(column));
    if cx.matrix.slots.list[column].options.narrow.is_some() {
        quote!(<#slots_type>::#name())
    } else {
        quote!(#lib::take_asked)
    }
}

/// The function that erases the lane of a handle for `lane`.
pub(super) fn erase(cx: &Context<'_>, lane: &TokenStream) -> TokenStream {
    let (name, args) = (cx.fresh(ERASE), cx.generics.args_without_lifetimes());
    quote!(#name::<#args #lane>)
}

/// What a fixed cell holds, in the type that the draft has for it.
pub(super) fn fixed(cx: &Context<'_>, row: usize, column: usize) -> TokenStream {
    let (lib, slots_type, name) = (&cx.lib, &cx.generics.slots_type, fixed_name(row, column));
    match cx.matrix.slots.list[column].kind {
        Kind::Slot | Kind::Value => quote!(#lib::Some(<#slots_type>::#name())),
        Kind::Flag => quote!(true),
    }
}
