//! The one builder that every lane shares, with its `build` and `ready`.

use proc_macro2::TokenStream;
use quote::quote;

use super::setters::{self, Store};
use super::{Context, docs, generics::Generics, state::State};
use crate::generated::Generated;

pub(super) fn expand(cx: &Context<'_>, state: &State) -> TokenStream {
    let (lib, vis, lints, builder) = (&cx.lib, &cx.vis, &cx.lints, &cx.builder);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let (unit, lane, groups) = (&state.draft.unit, &state.lane, &state.groups);
    let (draft, fields) = (state.draft.ty(cx, unit), &state.fields);
    let types = [lane].into_iter().chain(groups);
    let own = quote!(#unit, #lane, #(#groups),*);
    let setters = (0..groups.len()).map(|group| group_impl(cx, state, group));
    // A builder that comes in a `Result` needs it for `unwrap_err`.
    let can_fail = cx.matrix.lanes.live().any(|(_, it)| it.parents.is_some());
    let debug = can_fail.then(|| {
        let (name, f) = (builder.to_string(), cx.fresh("f"));
        quote! {
            #lints
            impl<#params #own> #lib::fmt::Debug for #builder<#args #own> where #bounds {
                fn fmt(&self, #f: &mut #lib::fmt::Formatter<'_>) -> #lib::fmt::Result { #f.write_str(#name) }
            }
        }
    });
    let (about, ends) = (docs::BUILDER, ends(cx, state));
    quote! {
        // Its signatures are all plumbing. Each lane's page shows the calls instead.
        #[doc = #about] #[cfg_attr(doc, doc(hidden))] #lints
        #[must_use = "a builder does nothing until `build()` or `ready()`"]
        #vis struct #builder<#params #own> where #bounds {
            draft: #draft,
            #(#fields: #lib::Nothing<#types>,)*
        }

        #debug
        #(#setters)*
        #ends
    }
}

/// The impl block for the setters of one tuple of states.
fn group_impl(cx: &Context<'_>, state: &State, group: usize) -> TokenStream {
    let (lib, lints, builder, draft) = (&cx.lib, &cx.lints, &cx.builder, &cx.draft);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let (unit, lane, first) = (&state.draft.unit, &state.lane, group * state.group_size);
    let (before, after) = (&state.groups[..group], &state.groups[group + 1..]);
    let (before, after) = (quote!(#unit, #lane, #(#before,)*), quote!(#(#after,)*));
    let cells = &state.cells[first..state.cells.len().min(first + state.group_size)];
    let (from_self, from_draft) = (
        state.literal(cx, &quote!(self.draft)),
        state.literal(cx, draft),
    );

    let mut functions = TokenStream::new();
    for index in 0..cells.len() {
        let (left, right) = (&cells[..index], &cells[index + 1..]);
        let next = quote!(#builder<#args #before (#(#left,)* #lib::Done, #(#right,)*), #after>);
        for setter in setters::of_cell(cx, state, first + index) {
            let (attributes, name, generics) =
                (setter.attributes(), &setter.name, &setter.generics);
            let (parameter, bound) = (&setter.parameter, &setter.bound);
            let (receiver, body) = match &setter.store {
                Store::Nothing => (quote!(self), quote!(loop {})),
                Store::Assign(path, value) => (
                    quote!(mut self),
                    quote!(self.draft.#path = #value; #from_self),
                ),
                // Moved out first, the draft is all that an unwind could have to drop, in any state.
                Store::Call(call) => (
                    quote!(self),
                    quote!(let mut #draft = self.draft; #call #from_draft),
                ),
            };
            functions.extend(quote! {
                #attributes
                pub fn #name #generics(#receiver, #parameter) -> #next where #bound { #body }
            });
        }
    }
    quote! {
        #lints
        impl<#params #before #after #(#cells),*> #builder<#args #before (#(#cells,)*), #after>
        where #bounds { #functions }
    }
}

fn ends(cx: &Context<'_>, state: &State) -> TokenStream {
    let (lib, lints, private, names) = (&cx.lib, &cx.lints, &cx.private, &cx.capability_module);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let (unit, lane, cells) = (&state.draft.unit, &state.lane, &state.cells);
    let [assembly, ready] = [Generated::Assembly, Generated::Ready].map(|it| cx.public(it));
    let (capabilities, handle) = (cx.matrix.slots.fields(), cells.last());
    let settled = quote! {
        #private::Declaration:
            #(#lib::AllowsBuild<#cells, #names::#capabilities, #lane> +)* #lib::HandleAllowsBuild<#handle, #lane>
    };
    let finished = state.draft.finished();
    let keep_lane = cx.body(quote!(#lib::ready(#private::Seal(()), #finished)));
    let states: Vec<_> = cells.iter().map(ToString::to_string).collect();
    let builder = state.builder(cx, &format!("{unit}, {lane}"), &states);
    let build = cx.body(finished);
    let (build_docs, ready_docs) = (docs::BUILD, docs::READY);
    quote! {
        #lints
        impl<#params #unit, #lane, #(#cells),*> #builder where #bounds {
            #[doc = #build_docs]
            #[inline(always)] #[must_use]
            pub fn build(self) -> self::#assembly<#args> where #settled { #build }

            #[doc = #ready_docs]
            #[inline(always)]
            pub fn ready(self) -> self::#ready<#args #lane> where #settled { #keep_lane }
        }
    }
}
