//! The one builder that every lane shares, with its `build` and `ready`.

use proc_macro2::TokenStream;
use quote::quote;

use super::setters::Setter;
use super::{Expansion, docs, generics::Generics, state::State};
use crate::generated::Generated;

pub(super) fn expand(
    cx: &Expansion<'_>,
    state: &State,
    setters: &[Vec<Setter<'_>>],
) -> TokenStream {
    let Expansion {
        lib,
        vis,
        lints,
        builder,
        ..
    } = cx;
    let Generics { params, bounds, .. } = &cx.generics;
    let State {
        lane,
        groups,
        fields,
        ..
    } = state;
    let unit = &state.draft.unit;
    // The parameters that follow the author's.
    let own = quote!(#unit, #lane, #(#groups),*);
    let draft = state.draft.ty(cx, unit);
    let state_types = [lane].into_iter().chain(groups);
    let about = docs::BUILDER;
    let debug = debug(cx, &own);
    let setters = (0..groups.len()).map(|group| group_impl(cx, state, group, setters));
    let ends = ends(cx, state, &own);
    quote! {
        // Rustdoc shows `docs::outline` in place of this struct, its impls and all that returns it.
        #[cfg(not(doc))] #[doc = #about] #lints
        #[must_use = "a builder does nothing until `build()` or `ready()`"]
        #vis struct #builder<#params #own> where #bounds {
            #(#fields: #lib::Nothing<#state_types>,)*
            draft: #draft,
        }

        #debug
        #(#setters)*
        #ends
    }
}

/// A builder that comes in a `Result` needs it for `unwrap_err`.
fn debug(cx: &Expansion<'_>, own: &TokenStream) -> Option<TokenStream> {
    let Expansion {
        lib,
        lints,
        builder,
        ..
    } = cx;
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    if !cx.matrix.lanes.any_can_refuse_a_parent() {
        return None;
    }
    let name = builder.to_string();
    let formatter = cx.fresh("f");
    Some(quote! {
        #[cfg(not(doc))] #lints
        impl<#params #own> #lib::fmt::Debug for #builder<#args #own> where #bounds {
            fn fmt(&self, #formatter: &mut #lib::fmt::Formatter<'_>) -> #lib::fmt::Result { #formatter.write_str(#name) }
        }
    })
}

/// The impl block for the setters of one tuple of states.
fn group_impl(
    cx: &Expansion<'_>,
    state: &State,
    group: usize,
    setters: &[Vec<Setter<'_>>],
) -> TokenStream {
    let Expansion {
        lib,
        lints,
        builder,
        ..
    } = cx;
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let unit = &state.draft.unit;
    let lane = &state.lane;
    // The builder's own parameters, on each side of this tuple.
    let earlier = &state.groups[..group];
    let later = &state.groups[group + 1..];
    let before = quote!(#unit, #lane, #(#earlier,)*);
    let after = quote!(#(#later,)*);
    let first = group * state.group_size;
    let cells = &state.cells[first..state.cells.len().min(first + state.group_size)];
    let moved = state.literal(cx, &quote!(self.draft));

    let mut functions = TokenStream::new();
    for index in 0..cells.len() {
        // A setter returns the builder with its own cell `Done`, and the others as they were.
        let left = &cells[..index];
        let right = &cells[index + 1..];
        let next = quote!(#builder<#args #before (#(#left,)* #lib::Done, #(#right,)*), #after>);
        for setter in &setters[first + index] {
            let attributes = setter.attributes();
            let Setter {
                name,
                generics,
                parameter,
                bound,
                store,
                ..
            } = setter;
            let body = cx.body(quote!(#store #moved));
            functions.extend(quote! {
                #attributes
                pub fn #name #generics(mut self, #parameter) -> #next where #bound { #body }
            });
        }
    }
    quote! {
        #[cfg(not(doc))] #lints
        impl<#params #before #after #(#cells),*> #builder<#args #before (#(#cells,)*), #after>
        where #bounds { #functions }
    }
}

/// `build` and `ready`, which end a chain of setters.
fn ends(cx: &Expansion<'_>, state: &State, own: &TokenStream) -> TokenStream {
    let Expansion {
        lib,
        lints,
        private,
        builder,
        ..
    } = cx;
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let State { lane, groups, .. } = state;
    let assembly = cx.public(Generated::Assembly);
    let ready = cx.public(Generated::Ready);
    let is_complete = quote!(#lane: #private::Complete<#lane, #(#groups),*>);
    let finished = state.draft.finished();
    let keep_lane = cx.body(quote!(#lib::ready(#private::Seal(()), #finished)));
    let build = cx.body(finished);
    let build_docs = docs::BUILD;
    let ready_docs = docs::READY;
    quote! {
        #[cfg(not(doc))] #lints
        impl<#params #own> #builder<#args #own> where #bounds {
            #[doc = #build_docs]
            #[inline(always)] #[must_use]
            pub fn build(self) -> self::#assembly<#args> where #is_complete { #build }

            #[doc = #ready_docs]
            #[inline(always)]
            pub fn ready(self) -> self::#ready<#args #lane> where #is_complete { #keep_lane }
        }
    }
}
