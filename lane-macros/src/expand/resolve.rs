//! `Resolve` and `resolve`: one assembly site for each lane, and the function that picks one.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::{Expansion, bounds::Predicates, generics::Generics, outlives};
use crate::{generated::Generated, model::Lane, name::Name, tokens};

pub(super) fn expand(cx: &Expansion<'_>) -> TokenStream {
    let hosts = cx.matrix.lanes.hosts();
    if hosts.is_empty() {
        return for_host(cx, None, &cx.vis);
    }
    let mut modules = TokenStream::new();
    for host in hosts {
        let name = host.generated();
        let docs = format!("The lanes that `{host}` assembles.");
        let items = tokens::two_modules_down(for_host(cx, Some(host), &quote!(pub)));
        modules.extend(quote!(#[doc = #docs] pub mod #name { use super::super::*; #items }));
    }
    let vis = &cx.vis;
    let name = cx.public(Generated::Hosts);
    quote! {
        /// A `Resolve` and a `resolve` for each binary that assembles lanes.
        #vis mod #name { #modules }
    }
}

/// The trait and the function. `host` is `None` in a declaration that names no hosts.
fn for_host(cx: &Expansion<'_>, host: Option<&Name>, vis: &TokenStream) -> TokenStream {
    let Expansion {
        lib,
        lints,
        lane_type,
        ..
    } = cx;
    let Generics {
        params,
        args,
        bounds,
        split_bounds: Predicates { on_params, .. },
        ..
    } = &cx.generics;
    let name = cx.public(Generated::Sites);
    let function = cx.public(Generated::Resolve);
    let assembly = cx.public(Generated::Assembly);
    let host_type = cx.fresh("Host");
    let host_value = cx.fresh("host");
    let lane = cx.fresh("lane");
    // `two_modules_down` makes `self::` the declaring module, so the trait's path starts from there.
    let module = host.map(|host| {
        let hosts = cx.public(Generated::Hosts);
        let host = host.generated();
        quote!(#hosts::#host::)
    });
    let outlives = cx.settings.async_resolve.then(|| outlives::predicates(cx));

    let sites = sites(cx, host);
    let methods = sites.iter().map(|site| method(cx, site));
    let error = quote!(#lib::ResolveError<#lane_type, #host_type::Error>);
    let output = returned(cx, quote!(#lib::Result<self::#assembly<#args>, #error>));
    let body = if cx.matrix.excuse.is_some() {
        never_returning(cx)
    } else if cx.settings.async_resolve {
        awaiting(cx, &sites)
    } else {
        calling(cx, &sites)
    };
    quote! {
        /// The assembly sites: one method for each live lane whose builder takes no parent.
        ///
        /// Implement it on a reference to the host, or on a request that carries one call's inputs.
        #lints
        #vis trait #name<#params>: #lib::Sized where #on_params #outlives {
            /// Why a site can fail.
            type Error;
            #(#methods)*
        }

        /// Assembles `lane` at its site.
        #lints
        #vis fn #function<#params #host_type: self::#module #name<#args>>(#host_value: #host_type, #lane: #lane_type)
            -> #output where #bounds #outlives
        { #body }
    }
}

/// One lane's method in the trait.
fn method(cx: &Expansion<'_>, site: &Lane) -> TokenStream {
    let lib = &cx.lib;
    let args = &cx.generics.args;
    let on_types = &cx.generics.split_bounds.on_types;
    let ready = cx.public(Generated::Ready);
    let marker = cx.lane_marker(site);
    let name = site.name.method();
    let docs = format!("Assembles lane `{}`.", site.name);
    let output = returned(
        cx,
        quote!(#lib::Result<self::#ready<#args #marker>, Self::Error>),
    );
    let body = if cx.matrix.excuse.is_some() {
        let default = never_returning(cx);
        quote!({ #default })
    } else {
        quote!(;)
    };
    quote!(#[doc = #docs] fn #name(self) -> #output where #on_types #body)
}

/// The return type of a function that gives `output`, at once or when it is awaited.
fn returned(cx: &Expansion<'_>, output: TokenStream) -> TokenStream {
    let lib = &cx.lib;
    if cx.settings.async_resolve {
        quote!(impl #lib::Future<Output = #output>)
    } else {
        output
    }
}

/// A body that has any type from `returned`.
fn never_returning(cx: &Expansion<'_>) -> TokenStream {
    if cx.settings.async_resolve {
        quote!(async { loop {} })
    } else {
        quote!(loop {})
    }
}

/// The lanes that have a method in this host's trait.
fn sites<'a>(cx: &Expansion<'a>, host: Option<&Name>) -> Vec<&'a Lane> {
    let mut sites = Vec::new();
    let mut methods = HashSet::new();
    for lane in &cx.matrix.lanes.list {
        let has_site = if cx.matrix.excuse.is_some() {
            // After an error any lane may or may not have a site, so each gets a method, with a
            // default. The error may be that two lanes' methods have one name.
            methods.insert(lane.name.snake_case())
        } else {
            let is_hosted = lane.host.as_ref().map(Name::as_str) == host.map(Name::as_str);
            lane.retired.is_none() && !lane.takes_parent && is_hosted
        };
        if has_site {
            sites.push(lane);
        }
    }
    sites
}

/// The body of a `resolve` that is not async.
fn calling(cx: &Expansion<'_>, sites: &[&Lane]) -> TokenStream {
    let lib = &cx.lib;
    let slots_type = &cx.generics.slots_type;
    let host_type = cx.fresh("Host");
    let host = cx.fresh("host");
    let lane = cx.fresh("lane");
    let patterns = sites.iter().map(|site| cx.pattern(site));
    let methods = sites.iter().map(|site| site.name.method());
    quote! {
        match #lane {
            #(#patterns => #lib::call_site(#host_type::#methods, #host),)*
            _ => #lib::no_site::<#slots_type, _, _, _>(#lane)
        }
    }
}

/// The body of an async `resolve`.
///
/// The inner function has each site's future as a plain parameter. If it named them through the
/// trait, rustc could not prove it `Send` for a host that lends its ports:
/// <https://github.com/rust-lang/rust/issues/100013>.
fn awaiting(cx: &Expansion<'_>, sites: &[&Lane]) -> TokenStream {
    let Expansion { lib, lane_type, .. } = cx;
    let slots_type = &cx.generics.slots_type;
    let host_type = cx.fresh("Host");
    let host = cx.fresh("host");
    let lane = cx.fresh("lane");
    let run = cx.fresh("run");
    let all = cx.fresh("sites");
    let refuse = cx.fresh("refuse");
    let assembly = cx.fresh("_A");
    let error = cx.fresh("_E");

    // Each of these has an entry for each site.
    let futures: Vec<_> = (0..sites.len())
        .map(|index| cx.fresh(&format!("_F{index}")))
        .collect();
    let markers = sites.iter().map(|site| cx.lane_marker(site));
    let methods = sites.iter().map(|site| site.name.method());
    let patterns = sites.iter().map(|site| cx.pattern(site));
    let indices = (0..sites.len()).map(syn::Index::from);

    let output = quote!(#lib::Result<#assembly, #lib::ResolveError<#lane_type, #error>>);
    quote! {
        async fn #run<#host_type, #assembly, #error, #(#futures),*>(
            #host: #host_type,
            #lane: #lane_type,
            #all: (#(fn(#host_type) -> #futures,)*),
            #refuse: fn(#lane_type) -> #output,
        ) -> #output
        where #(#futures: #lib::Future<Output = #lib::Result<#lib::Ready<#assembly, #markers>, #error>>,)*
        {
            match #lane {
                #(#patterns => #lib::site_result((#all.#indices)(#host).await),)*
                _ => #refuse(#lane),
            }
        }
        #run(#host, #lane, (#(#host_type::#methods,)*), #lib::no_site::<#slots_type, _, _, _>)
    }
}
