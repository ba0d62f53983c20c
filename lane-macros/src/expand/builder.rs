//! The one builder that every lane shares, with its `build` and `ready`.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Context, generics, setters::Group, state::State};

pub(super) fn expand(cx: &Context<'_>, state: &State) -> TokenStream {
    let Context {
        lib,
        vis,
        lints,
        builder,
        parts,
        ..
    } = cx;
    let generics::Generics { params, bounds, .. } = &cx.generics;
    let states = state.params();
    let setters = (0..state.groups.len()).map(|group| Group::new(cx, state, group).expand());
    let ends = ends(cx, state);
    quote! {
        /// Assembles one lane. Start it with that lane's `builder()`.
        ///
        /// Its last type parameters track which cells are set. They are no part of the API.
        #lints
        #[must_use = "a builder does nothing until `build()` or `ready()`"]
        #vis struct #builder<#params #states>(#lib::Draft<#parts>, #lib::PhantomData<(#states)>)
        where #bounds;

        #(#setters)*
        #ends
    }
}

fn ends(cx: &Context<'_>, state: &State) -> TokenStream {
    let Context {
        matrix,
        lib,
        lints,
        private,
        capability_module,
        ..
    } = cx;
    let generics::Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let State { lane, cells, .. } = state;
    let [assembly, ready] = ["Assembly", "Ready"].map(|it| cx.public(it));
    let markers = matrix.slots.list.iter().map(|it| it.name.generated());
    let handle = cells.last();
    let settled = quote! {
        #(#private::Key: #lib::Settled<#cells, #capability_module::#markers, #lane>,)*
        #private::Key: #lib::Resumed<#handle, #lane>
    };
    let builder = state.builder(cx, lane, cells);
    quote! {
        #lints
        impl<#params #lane, #(#cells),*> #builder where #bounds {
            /// Seals the lane's capabilities. Each cell that the lane sets must have been set.
            #[inline] #[must_use]
            pub fn build(self) -> self::#assembly<#args> where #settled {
                #lib::Draft::build(self.0)
            }

            /// Does what `build` does, and keeps the lane in the type, for a `Resolve` method.
            #[inline]
            pub fn ready(self) -> self::#ready<#args #lane> where #settled {
                #lib::Draft::ready(self.0)
            }
        }
    }
}
