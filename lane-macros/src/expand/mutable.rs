//! The struct that `mutable()` gives.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Lifetime, parse_quote};

use super::{Context, context::as_generated};
use crate::model::Kind;

pub(super) fn expand(cx: &Context<'_>) -> TokenStream {
    let (lib, vis, lints, slots) = (&cx.lib, &cx.vis, &cx.lints, &cx.matrix.slots);
    let list = slots.list.iter();
    let list: Vec<_> = list
        .filter(|it| it.options.mutable && it.fault.is_none())
        .collect();
    if list.is_empty() {
        return TokenStream::new();
    }
    let (name, slots_type, generics) = (
        cx.fresh("Mutable"),
        &cx.generics.slots_type,
        &slots.header.generics,
    );
    let mut borrow = "'m".to_owned();
    while generics
        .lifetimes()
        .any(|it| it.lifetime.to_string() == borrow)
    {
        borrow.push('_');
    }
    let borrow = Lifetime::new(&borrow, proc_macro2::Span::call_site());

    let (mut fields, mut borrows) = (TokenStream::new(), TokenStream::new());
    for capability in list {
        let (field, ty) = (capability.name.generated(), cx.payload_type(capability));
        let (ty, borrowed) = match capability.kind {
            Kind::Value => (quote!(&#borrow mut #ty), quote!(&mut self.#field)),
            _ => (
                quote!(#lib::Option<&#borrow mut #ty>),
                quote!(#lib::Option::as_mut(&mut self.#field)),
            ),
        };
        let (field_vis, docs) = (
            &capability.vis,
            format!("What `{}` holds.", capability.name),
        );
        let (field_vis, attributes) = (
            as_generated(quote!(#field_vis)),
            capability.lints.attributes(),
        );
        fields.extend(quote!(#[doc = #docs] #attributes #field_vis #field: #ty,));
        borrows.extend(quote!(#field: #borrowed,));
    }
    if !generics.params.is_empty() {
        let mut marker = "_marker".to_owned();
        while slots.columns.contains_key(&marker) {
            marker.push('_');
        }
        let marker = format_ident!("{marker}");
        fields.extend(quote!(#marker: #lib::PhantomData<&#borrow #slots_type>));
        borrows.extend(quote!(#marker: #lib::PhantomData));
    }
    let mut with_borrow = generics.clone();
    with_borrow.params.insert(0, parse_quote!(#borrow));
    let (struct_params, struct_args, _) = with_borrow.split_for_impl();
    let struct_params = crate::tokens::replace_self(quote!(#struct_params), slots_type);
    let (params, _, bounds) = generics.split_for_impl();
    let struct_bounds = crate::tokens::replace_self(quote!(#bounds), slots_type);
    let body = cx.body(quote!(#name { #borrows }));
    quote! {
        /// The capabilities that the loop may change, from `mutable()`.
        #lints
        #vis struct #name #struct_params #struct_bounds { #fields }

        #lints #[doc(hidden)]
        impl #params #lib::MutableFields for #slots_type #bounds {
            type Fields<#borrow> = #name #struct_args where Self: #borrow;
            #[inline] fn __mutable(&mut self) -> Self::Fields<'_> { #body }
        }
    }
}
