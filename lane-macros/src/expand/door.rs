//! `Resolve` and `resolve`: one assembly site for each lane, and the door that picks one.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Context, generics::Generics};
use crate::{generated::Generated, model::Lane};

pub(super) fn expand(cx: &Context<'_>) -> TokenStream {
    let Context {
        matrix,
        lib,
        vis,
        lints,
        lane_type,
        lanes_module,
        ..
    } = cx;
    let Generics {
        params,
        args,
        bounds,
        slots_type,
        ..
    } = &cx.generics;
    let [sites, door, assembly, ready] = [
        Generated::Sites,
        Generated::Door,
        Generated::Assembly,
        Generated::Ready,
    ]
    .map(|it| cx.public(it));
    let [host_type, host, lane] = ["Host", "host", "lane"].map(|it| cx.fresh(it));

    let (mut methods, mut arms) = (TokenStream::new(), TokenStream::new());
    let mut seen = std::collections::HashSet::new();
    // After an error any lane may or may not have a site, so each gets a method with a default.
    let has_site = |lane: &&Lane| cx.faulty || lane.retired.is_none() && !lane.inherits;
    for site in matrix.lanes.list.iter().filter(has_site) {
        let (name, method, variant) = (site.name.generated(), site.name.method(), cx.variant(site));
        if cx.faulty && !seen.insert(site.name.snake_case()) {
            continue;
        }
        let docs = format!("Assembles lane `{}`.", site.name);

        let body = if cx.faulty {
            quote!({ loop {} })
        } else {
            quote!(;)
        };
        methods.extend(quote! {
            #[doc = #docs]
            fn #method(self) -> #lib::Result<self::#ready<#args #lanes_module::#name>, Self::Error> #body
        });
        arms.extend(quote!(#variant => #lib::open(#host_type::#method, #host),));
    }
    let body = cx.body(quote! {
        match #lane { #arms _ => #lib::refuse::<#slots_type, _, _, _>(#lane) }
    });
    quote! {
        /// The assembly sites: one method for each live lane that does not inherit.
        ///
        /// Implement it on a reference to the host, or on a request that carries one call's inputs.
        #lints
        #vis trait #sites<#params>: #lib::Sized where #bounds {
            /// Why a site can fail.
            type Error;
            #methods
        }

        /// The one door: assembles `lane` at its site.
        #lints
        #vis fn #door<#params #host_type: self::#sites<#args>>(#host: #host_type, #lane: #lane_type)
            -> #lib::Result<self::#assembly<#args>, #lib::ResolveError<#lane_type, #host_type::Error>>
        where #bounds
        { #body }
    }
}
