//! The builder as rustdoc shows it: the same names and docs, with no states or bounds.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Context, docs, generics::Generics, setters, starts::parent_parameter, state::State};
use crate::generated::Generated;

pub(super) fn expand(cx: &Context<'_>, state: &State) -> TokenStream {
    let (vis, lints, builder, lane_type) = (&cx.vis, &cx.lints, &cx.builder, &cx.lane_type);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let [assembly, ready, fixture] =
        [Generated::Assembly, Generated::Ready, Generated::Fixture].map(|it| cx.public(it));
    let (lane, also) = (cx.fresh("L"), &cx.settings.fixtures);
    let setters = (0..state.cells.len()).flat_map(|cell| setters::of_cell(cx, state, cell));
    let setters = setters.map(|setter| {
        let (attributes, name, parameter) = (setter.attributes(), &setter.name, &setter.parameter);
        quote!(#attributes pub fn #name(self, #parameter) -> Self { self })
    });
    let starts = starts(cx);
    let [about, build, keep_lane, for_tests] =
        [docs::BUILDER, docs::BUILD, docs::READY, docs::FIXTURE];
    quote! {
        #[doc = #about] #lints
        #vis struct #builder<#params #lane> where #bounds {
            #[doc(hidden)] ready: self::#ready<#args #lane>,
        }

        #lints
        impl<#params #lane> #builder<#args #lane> where #bounds {
            #(#setters)*
            #[doc = #build] pub fn build(self) -> self::#assembly<#args> { loop {} }
            #[doc = #keep_lane] pub fn ready(self) -> self::#ready<#args #lane> { loop {} }
        }

        #[doc = #for_tests] #[cfg(any(test, #also))] #lints
        #vis fn #fixture<#params>(lane: #lane_type) -> #builder<#args ()> where #bounds { loop {} }

        #starts
    }
}

fn starts(cx: &Context<'_>) -> TokenStream {
    let (lints, builder, lanes) = (&cx.lints, &cx.builder, &cx.lanes_module);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;

    let live = cx.matrix.lanes.live();
    let starts = live.map(|lane| {
        let (name, docs) = (lane.name.generated(), docs::start(lane));
        let parent = lane.inherits.then(|| parent_parameter(cx));
        quote! {
            #lints
            impl #lanes::#name {
                #[doc = #docs]
                pub fn builder<#params>(#parent) -> #builder<#args Self> where #bounds { loop {} }
            }
        }
    });
    starts.collect()
}
