//! The one builder that every lane shares, with its `build` and `ready`.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Context, docs, generics::Generics, setters, state::State};
use crate::generated::Generated;

/// Inlined setters make a debug build faster, but each leaves a copy of the slots in its site's
/// stack frame. Past this many cells the frame matters more.
const ALWAYS_INLINE: usize = 128;

pub(super) fn expand(cx: &Context<'_>, state: &State) -> TokenStream {
    let (vis, lints, builder) = (&cx.vis, &cx.lints, &cx.builder);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let (lane, draft_type) = (&state.lane, &cx.draft_type);
    let groups: Vec<_> = state.groups.iter().map(|(name, _)| name).collect();
    let setters = (0..groups.len()).map(|group| group_impl(cx, state, group));
    let (about, draft, ends) = (docs::BUILDER, draft(cx, state), ends(cx, state));
    quote! {
        #[doc = #about] #lints
        #[must_use = "a builder does nothing until `build()` or `ready()`"]
        #vis struct #builder<#params #lane, #(#groups),*> where #bounds {
            draft: #draft_type<#args #lane>,
            state: [(#(#groups,)*); 0],
        }

        #draft
        #(#setters)*
        #ends
    }
}

/// What a setter moves into the next builder, and the function that makes an empty one.
///
/// rustc asks, for each setter anew, whether this type needs dropping and what its layout is. Both
/// answers would walk every slot, which is n² in all. It caches the first for a type of this crate,
/// and gives up on the second at the first field whose type is a parameter.
fn draft(cx: &Context<'_>, state: &State) -> TokenStream {
    let (lib, lints, lane_type) = (&cx.lib, &cx.lints, &cx.lane_type);
    let Generics {
        params,
        args,
        bounds,
        slots_type,
        resume_type,
        ..
    } = &cx.generics;
    let (draft, empty, lane) = (&cx.draft_type, &cx.empty, cx.fresh("lane"));
    let (marker, slots) = (&state.lane, cx.matrix.slots.header.name.generated());
    let fields = cx.matrix.slots.fields();
    let narrows = (0..cx.matrix.slots.list.len()).any(|column| cx.matrix.is_narrowed(column));
    let barred = narrows.then(|| quote!(barred: #lib::Barred));
    let none_barred = narrows.then(|| quote!(barred: #lib::Barred::NONE));
    let body = cx.body(quote! {
        #draft {
            marker: [],
            slots: #slots { #(#fields: #lib::None),* },
            resume: #lib::None,
            lane: #lane,
            #none_barred
        }
    });
    quote! {
        #lints
        struct #draft<#params #marker> where #bounds {
            marker: [#marker; 0],
            slots: #slots_type,
            resume: #lib::Option<#resume_type>,
            lane: #lane_type,
            #barred
        }

        #lints #[inline(always)]
        fn #empty<#params #marker>(#lane: #lane_type) -> #draft<#args #marker> where #bounds { #body }
    }
}

/// The impl block for the setters of one tuple of states.
fn group_impl(cx: &Context<'_>, state: &State, group: usize) -> TokenStream {
    let (lib, lints, builder, private, draft) =
        (&cx.lib, &cx.lints, &cx.builder, &cx.private, &cx.draft);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let names: Vec<_> = state.groups.iter().map(|(name, _)| name).collect();
    let (lane, before, after) = (&state.lane, &names[..group], &names[group + 1..]);
    let range = state.groups[group].1.clone();
    let cells = &state.cells[range.clone()];
    let inline = if state.cells.len() <= ALWAYS_INLINE {
        quote!(#[inline(always)])
    } else {
        quote!(#[inline])
    };

    let mut functions = TokenStream::new();
    for (index, cell) in range.enumerate() {
        let (left, right) = (&cells[..index], &cells[index + 1..]);
        let next = quote!(#builder<#args #lane, #(#before,)* (#(#left,)* #lib::Done, #(#right,)*) #(, #after)*>);
        for setter in setters::of_cell(cx, state, cell) {
            let (attributes, statement) = (setter.attributes(), &setter.statement);
            let (name, parameter, bound) = (&setter.name, &setter.parameter, &setter.bound);
            // Moved out first, the draft is all that an unwind could have to drop, in any state.
            let body = cx.body(quote!(let mut #draft = self.draft; #statement #builder { draft: #draft, state: [] }));
            functions.extend(quote! {
                #attributes #inline
                pub fn #name(self, #parameter) -> #next where #private::Key: #bound { #body }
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
    let markers = cx.matrix.slots.fields();
    let handle = cells.last();
    let settled = quote! {
        #private::Key: #(#lib::Settled<#cells, #names::#markers, #lane> +)* #lib::Resumed<#handle, #lane>
    };
    let builder = state.builder(cx, lane, cells);
    let (build, keep_lane) = (docs::BUILD, docs::READY);
    let parts = quote!(#private::Seal(()), self.draft.slots, self.draft.lane, self.draft.resume);
    quote! {
        #lints
        impl<#params #lane, #(#cells),*> #builder where #bounds {
            #[doc = #build]
            #[inline(always)] #[must_use]
            pub fn build(self) -> self::#assembly<#args> where #settled { #lib::build(#parts) }

            #[doc = #keep_lane]
            #[inline(always)]
            pub fn ready(self) -> self::#ready<#args #lane> where #settled { #lib::ready(#parts) }
        }
    }
}
