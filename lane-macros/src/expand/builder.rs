//! The one builder that every lane shares, with its `build` and `ready`.

use proc_macro2::TokenStream;
use quote::quote;

use super::setters::{self, Effect};
use super::{Context, docs, draft, generics::Generics, state::State};
use crate::generated::Generated;
use crate::model::Kind;

/// Inlined setters make a debug build faster, but each leaves a copy of the slots in its site's
/// stack frame. Past this many cells the frame matters more.
const ALWAYS_INLINE: usize = 128;

pub(super) fn expand(cx: &Context<'_>, state: &State) -> TokenStream {
    let (lib, vis, lints, builder) = (&cx.lib, &cx.vis, &cx.lints, &cx.builder);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let (lane, draft_type) = (&state.lane, &cx.draft_type);
    let groups: Vec<_> = state.groups.iter().map(|it| &it.name).collect();
    let (phantom, stored) = groups.split_at(state.first_stored);
    let values = (!stored.is_empty()).then(|| quote!(values: (#(#stored,)*)));
    let setters = (0..groups.len()).map(|group| group_impl(cx, state, group));
    // A builder that comes in a `Result` needs it for `unwrap_err`.
    let can_fail = cx.matrix.lanes.live().any(|(_, it)| it.parents.is_some());
    let debug = can_fail.then(|| {
        let (name, f) = (builder.to_string(), cx.fresh("f"));
        quote! {
            #lints
            impl<#params #lane, #(#groups),*> #lib::fmt::Debug for #builder<#args #lane, #(#groups),*> where #bounds {
                fn fmt(&self, #f: &mut #lib::fmt::Formatter<'_>) -> #lib::fmt::Result { #f.write_str(#name) }
            }
        }
    });
    let (about, ends) = (docs::BUILDER, ends(cx, state));
    quote! {
        // Its signatures are all plumbing. Each lane's page shows the calls instead.
        #[doc = #about] #[cfg_attr(doc, doc(hidden))] #lints
        #[must_use = "a builder does nothing until `build()` or `ready()`"]
        #vis struct #builder<#params #lane, #(#groups),*> where #bounds {
            draft: #draft_type<#args #lane>,
            state: [(#(#phantom,)*); 0],
            #values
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
    let names: Vec<_> = state.groups.iter().map(|it| &it.name).collect();
    let (lane, before, after) = (&state.lane, &names[..group], &names[group + 1..]);
    let columns = &state.groups[group].cells;
    let cells: Vec<_> = columns.iter().map(|&cell| &state.cells[cell]).collect();
    let inline = if state.cells.len() <= ALWAYS_INLINE {
        quote!(#[inline(always)])
    } else {
        quote!(#[inline])
    };
    let next_builder = state.literal(cx, draft, &quote!(self.values));

    let mut functions = TokenStream::new();
    for (index, &cell) in columns.iter().enumerate() {
        let (left, right) = (&cells[..index], &cells[index + 1..]);
        let done = if group < state.first_stored {
            quote!(#lib::Done)
        } else {
            let ty = cx.payload_type(&cx.matrix.slots.list[cell]);
            quote!(#lib::With<#lib::Done, #ty>)
        };
        let next = quote!(#builder<#args #lane, #(#before,)* (#(#left,)* #done, #(#right,)*) #(, #after)*>);
        for setter in setters::of_cell(cx, state, cell) {
            let (attributes, name, generics) =
                (setter.attributes(), &setter.name, &setter.generics);
            let (parameter, bound) = (&setter.parameter, &setter.bound);
            let body = cx.body(match &setter.effect {
                // Moved out first, the draft is all that an unwind could have to drop, in any state.
                Effect::OnDraft(statement) => {
                    quote!(let mut #draft = self.draft; #statement #next_builder)
                }
                Effect::None => quote!(loop {}),
                Effect::NewValue(value) => with_value(cx, state, cell, value),
            });
            functions.extend(quote! {
                #attributes #inline
                pub fn #name #generics(self, #parameter) -> #next where #bound { #body }
            });
        }
    }
    quote! {
        #lints
        impl<#params #lane, #(#before,)* #(#after,)* #(#cells),*>
            #builder<#args #lane, #(#before,)* (#(#cells,)*) #(, #after)*> where #bounds
        { #functions }
    }
}

/// The same builder, with `value` in `column`.
fn with_value(cx: &Context<'_>, state: &State, column: usize, value: &TokenStream) -> TokenStream {
    let lib = &cx.lib;
    let tuples = state.stored().iter().enumerate().map(|(outer, group)| {
        let outer = syn::Index::from(outer);
        if !group.cells.contains(&column) {
            return quote!(self.values.#outer);
        }
        let states = state.places().filter(|(it, _)| group.cells.contains(it));
        let states = states.map(|(it, place)| {
            if it == column {
                quote!(#lib::with(#value))
            } else {
                place
            }
        });
        quote!((#(#states,)*))
    });
    state.literal(cx, &quote!(self.draft), &quote!((#(#tuples,)*)))
}

fn ends(cx: &Context<'_>, state: &State) -> TokenStream {
    let (lib, lints, private, names) = (&cx.lib, &cx.lints, &cx.private, &cx.capability_module);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let State { lane, cells, .. } = state;
    let [assembly, ready] = [Generated::Assembly, Generated::Ready].map(|it| cx.public(it));
    let each = cx
        .matrix
        .slots
        .list
        .iter()
        .zip(cells)
        .map(|(capability, cell)| {
            let name = capability.name.generated();
            if capability.kind == Kind::Value {
                let ty = cx.payload_type(capability);
                quote!(#lib::ValueAllowsBuild<#cell, #ty, #names::#name, #lane>)
            } else {
                quote!(#lib::AllowsBuild<#cell, #names::#name, #lane>)
            }
        });
    let each: Vec<_> = each.collect();
    let handle = cells.last();
    let settled =
        quote!(#private::Declaration: #(#each +)* #lib::HandleAllowsBuild<#handle, #lane>);
    let values = state.places().map(|(column, place)| {
        let take = &each[column];
        quote!(<#private::Declaration as #take>::take(#place))
    });
    let parts = draft::parts(cx, &values.collect::<Vec<_>>());
    let [build, keep_lane] =
        [quote!(build), quote!(ready)].map(|it| cx.body(quote!(#lib::#it(#parts))));
    let builder = state.builder(cx, lane, cells);
    let (build_docs, ready_docs) = (docs::BUILD, docs::READY);
    quote! {
        #lints
        impl<#params #lane, #(#cells),*> #builder where #bounds {
            #[doc = #build_docs]
            #[inline(always)] #[must_use]
            pub fn build(self) -> self::#assembly<#args> where #settled { #build }

            #[doc = #ready_docs]
            #[inline(always)]
            pub fn ready(self) -> self::#ready<#args #lane> where #settled { #keep_lane }
        }
    }
}
