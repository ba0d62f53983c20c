//! `Assembly`, `Held` and `Ready`, and the impls through which the library reaches their parts.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::generics::{self, Generics};
use super::{Expansion, lanes_enum, table, witnesses};
use crate::generated::Generated;
use crate::model::{Kind, ResumeItem};

pub(super) fn expand(cx: &Expansion<'_>) -> TokenStream {
    let mut items = aliases(cx);
    items.extend(capabilities(cx));
    // An alias's type is the author's to implement `ResumeHandle` for.
    if let Some(resume) = &cx.matrix.resume
        && !resume.is_alias
    {
        items.extend(resume_handle(cx, resume));
    }
    items
}

fn aliases(cx: &Expansion<'_>) -> TokenStream {
    let Expansion {
        matrix,
        lib,
        vis,
        lints,
        lane_type,
        ..
    } = cx;
    let Generics {
        params,
        slots_type: slots,
        resume_type: resume,
        ..
    } = &cx.generics;
    let assembly = cx.public(Generated::Assembly);
    let held = cx.public(Generated::Held);
    let ready = cx.public(Generated::Ready);
    let lane = cx.fresh("Lane");
    let parts = quote!(#slots, #lane_type, #resume);
    let of_assembly = generics::for_alias(cx.generics.merged.iter());
    let of_struct = generics::for_alias(matrix.slots.header.generics.params.iter());
    quote! {
        /// A lane's finished capabilities and resume handle: what the turn loop takes.
        #lints
        #vis type #assembly<#of_assembly> = #lib::Assembly<#parts>;

        /// The sealed capabilities of one turn, with their lane: what a fork inherits from.
        #lints
        #vis type #held<#of_struct> = #lib::Held<#slots, #lane_type>;

        /// An assembly with its lane kept in the type: what a builder's `ready()` gives.
        #lints
        #vis type #ready<#params #lane> = #lib::Ready<#lib::Assembly<#parts>, #lane>;
    }
}

fn capabilities(cx: &Expansion<'_>) -> TokenStream {
    let Expansion {
        matrix,
        lib,
        lints,
        private,
        lane_type,
        table,
        ..
    } = cx;
    let header = &matrix.slots.header;
    let Generics {
        slots_params: params,
        slots_bounds: bounds,
        slots_type: slots,
        ..
    } = &cx.generics;
    let lane = cx.fresh("lane");
    let column = cx.fresh("column");
    // The arms of a `match` on the column. A value is always there, so it has none.
    let mut is_filled = TokenStream::new();
    let mut clear = TokenStream::new();
    for (index, capability) in matrix.slots.list.iter().enumerate() {
        let index = Literal::usize_unsuffixed(index);
        let field = &capability.name;
        let (filled, empty) = match capability.kind {
            Kind::Slot => (
                quote!(#lib::Option::is_some(&self.#field)),
                quote!(#lib::None),
            ),
            Kind::Flag => (quote!(self.#field), quote!(false)),
            Kind::Value => continue,
        };
        is_filled.extend(quote!(#index => #filled,));
        clear.extend(quote!(#index => self.#field = #empty,));
    }
    let row = cx.body(lanes_enum::row_of(cx, &quote!(#lane)));
    let is_filled = cx.body(quote!(match #column { #is_filled _ => false }));
    let clear = cx.body(quote!(match #column { #clear _ => {} }));
    let for_witnesses = witnesses::constants(cx);
    // This impl conflicts with any `Default`. One that we could see has been reported already.
    let no_default = (!matrix.slots.has_default).then(|| {
        quote_spanned! {header.name.generated_span()=>
            #lints #[doc(hidden)] impl<#params> #lib::CapabilitiesMayNotImplementDefault for #slots where #bounds {}
        }
    });
    quote! {
        #no_default

        #lints #[doc(hidden)]
        impl<#params> #lib::Capabilities<#lane_type> for #slots where #bounds {
            const MATRIX: &'static #lib::Matrix = &self::#table;
            #for_witnesses
            type Seal = #private::Seal;
            #[inline] fn __row(#lane: #lane_type) -> #lib::usize { #row }
            #[inline] fn __is_filled(&self, #column: #lib::usize) -> #lib::bool { #is_filled }
            #[inline] fn __clear(&mut self, #column: #lib::usize) { #clear }
        }
    }
}

fn resume_handle(cx: &Expansion<'_>, resume: &ResumeItem) -> TokenStream {
    let Expansion { lib, lints, .. } = cx;
    let (params, bounds) = generics::for_impl(&resume.header);
    let resume_type = &cx.generics.resume_type;
    // Naming each variant and its field keeps `dead_code` quiet about a lane with no site yet.
    let arms = resume.handles.iter().map(|handle| {
        let variant = &handle.variant;
        let authority = table::authority(handle.authority, lib);
        let payload = handle.payload.as_ref().map(|_| quote!((ref __handle)));
        quote!(Self::#variant #payload => { let _ = Self::#variant; #authority })
    });
    let body = cx.body(quote!(match *self { #(#arms)* }));
    quote! {
        #lints #[doc(hidden)]
        impl<#params> #lib::ResumeHandle for #resume_type where #bounds {
            #[inline] fn authority(&self) -> #lib::ResumeAuthority { #body }
        }
    }
}
