//! `Resolve` and `resolve`: one assembly site for each lane, and the function that picks one.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{GenericArgument, PathArguments, Type, TypeReference};

use super::{
    Expansion,
    generics::{Generics, Predicates},
};
use crate::{generated::Generated, model::Lane, name::Name, tokens};

pub(super) fn expand(cx: &Expansion<'_>) -> TokenStream {
    let hosts = cx.matrix.lanes.hosts();
    if hosts.is_empty() {
        return for_host(cx, None, &cx.vis);
    }
    let modules = hosts.into_iter().map(|host| {
        let (name, docs) = (
            host.generated(),
            format!("The lanes that `{host}` assembles."),
        );
        let items = tokens::two_modules_down(for_host(cx, Some(host), &quote!(pub)));
        quote!(#[doc = #docs] pub mod #name { use super::super::*; #items })
    });
    let (vis, name) = (&cx.vis, cx.public(Generated::Hosts));
    quote! {
        /// A `Resolve` and a `resolve` for each binary that assembles lanes.
        #vis mod #name { #(#modules)* }
    }
}

fn for_host(cx: &Expansion<'_>, host: Option<&Name>, vis: &TokenStream) -> TokenStream {
    let (lib, lints, lane_type, lanes_module) =
        (&cx.lib, &cx.lints, &cx.lane_type, &cx.lanes_module);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let [name, function, assembly, ready] = [
        Generated::Sites,
        Generated::Resolve,
        Generated::Assembly,
        Generated::Ready,
    ]
    .map(|it| cx.public(it));
    let Predicates {
        on_params,
        on_types,
    } = &cx.generics.split_bounds;
    let [host_type, host_value, lane] = ["Host", "host", "lane"].map(|it| cx.fresh(it));
    let returned = |output: TokenStream| {
        if cx.settings.async_resolve {
            (
                quote!(impl #lib::Future<Output = #output>),
                quote!(async { loop {} }),
            )
        } else {
            (output, quote!(loop {}))
        }
    };

    let module = host.map(|host| {
        let (hosts, host) = (cx.public(Generated::Hosts), host.generated());
        quote!(#hosts::#host::)
    });
    let outlives = cx.settings.async_resolve.then(|| outlives(cx));
    let sites = sites(cx, host);
    let methods = sites.iter().map(|site| {
        let (name, method) = (site.name.generated(), site.name.method());
        let docs = format!("Assembles lane `{}`.", site.name);
        let (output, never) =
            returned(quote!(#lib::Result<self::#ready<#args #lanes_module::#name>, Self::Error>));
        let body = if cx.matrix.excuse.is_some() {
            quote!({ #never })
        } else {
            quote!(;)
        };
        quote!(#[doc = #docs] fn #method(self) -> #output where #on_types #body)
    });
    let (output, never) = returned(quote! {
        #lib::Result<self::#assembly<#args>, #lib::ResolveError<#lane_type, #host_type::Error>>
    });
    let body = match (cx.matrix.excuse.is_some(), cx.settings.async_resolve) {
        (true, _) => never,
        (false, true) => awaiting(cx, &sites),
        (false, false) => calling(cx, &sites),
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

/// Says `T: 'a` for each `&'a T` in a field or a handle. rustc infers that from a return type, but
/// not from a future's output.
fn outlives(cx: &Expansion<'_>) -> TokenStream {
    let handles = cx.matrix.resume.iter().flat_map(|it| &it.handles);
    let handles = handles
        .flat_map(|it| &it.payload)
        .map(|it| tokens::replace_self(it.ty.clone(), &cx.generics.resume_type));
    let written = cx
        .matrix
        .slots
        .list
        .iter()
        .map(|it| cx.payload_type(it))
        .chain(handles);
    let mut types: Vec<Type> = written.filter_map(|it| syn::parse2(it).ok()).collect();
    let mut predicates = TokenStream::new();
    while let Some(ty) = types.pop() {
        match ty {
            Type::Reference(TypeReference { lifetime, elem, .. }) => {
                // An object's own lifetime follows from the reference.
                if !matches!(*elem, Type::TraitObject(_) | Type::Paren(_)) {
                    predicates.extend(lifetime.map(|lifetime| quote!(#elem: #lifetime,)));
                }
                types.push(*elem);
            }
            Type::Array(it) => types.push(*it.elem),
            Type::Slice(it) => types.push(*it.elem),
            Type::Group(it) => types.push(*it.elem),
            Type::Tuple(it) => types.extend(it.elems),
            Type::Path(it) => {
                let lists = it
                    .path
                    .segments
                    .into_iter()
                    .filter_map(|it| match it.arguments {
                        PathArguments::AngleBracketed(list) => Some(list.args),
                        _ => None,
                    });
                types.extend(lists.flatten().filter_map(|it| match it {
                    GenericArgument::Type(ty) => Some(ty),
                    _ => None,
                }));
            }
            _ => {}
        }
    }
    predicates
}

/// After an error any lane may or may not have a site, so each gets a method, with a default.
fn sites<'a>(cx: &Expansion<'a>, host: Option<&Name>) -> Vec<&'a Lane> {
    let mut seen = std::collections::HashSet::new();
    let is_hosted = |lane: &Lane| lane.host.as_ref().map(Name::as_str) == host.map(Name::as_str);
    let has_site = |lane: &&'a Lane| {
        if cx.matrix.excuse.is_some() {
            seen.insert(lane.name.snake_case())
        } else {
            lane.retired.is_none() && !lane.takes_parent && is_hosted(lane)
        }
    };
    cx.matrix.lanes.list.iter().filter(has_site).collect()
}

fn calling(cx: &Expansion<'_>, sites: &[&Lane]) -> TokenStream {
    let (lib, slots_type) = (&cx.lib, &cx.generics.slots_type);
    let [host_type, host, lane] = ["Host", "host", "lane"].map(|it| cx.fresh(it));
    let (patterns, methods) = (
        sites.iter().map(|it| cx.pattern(it)),
        sites.iter().map(|it| it.name.method()),
    );
    quote! {
        match #lane {
            #(#patterns => #lib::call_site(#host_type::#methods, #host),)*
            _ => #lib::no_site::<#slots_type, _, _, _>(#lane)
        }
    }
}

/// The inner function has each site's future as a plain parameter. If it named them through the
/// trait, rustc could not prove it `Send` for a host that lends its ports:
/// <https://github.com/rust-lang/rust/issues/100013>.
fn awaiting(cx: &Expansion<'_>, sites: &[&Lane]) -> TokenStream {
    let (lib, lane_type, lanes, slots_type) = (
        &cx.lib,
        &cx.lane_type,
        &cx.lanes_module,
        &cx.generics.slots_type,
    );
    let [host_type, host, lane, run, all, refuse, assembly, error] =
        ["Host", "host", "lane", "run", "sites", "refuse", "_A", "_E"].map(|it| cx.fresh(it));
    let futures: Vec<_> = (0..sites.len())
        .map(|index| cx.fresh(&format!("_F{index}")))
        .collect();
    let (names, methods) = (
        sites.iter().map(|it| it.name.generated()),
        sites.iter().map(|it| it.name.method()),
    );
    let (patterns, indices) = (
        sites.iter().map(|it| cx.pattern(it)),
        (0..sites.len()).map(syn::Index::from),
    );
    let output = quote!(#lib::Result<#assembly, #lib::ResolveError<#lane_type, #error>>);
    quote! {
        async fn #run<#host_type, #assembly, #error, #(#futures),*>(
            #host: #host_type,
            #lane: #lane_type,
            #all: (#(fn(#host_type) -> #futures,)*),
            #refuse: fn(#lane_type) -> #output,
        ) -> #output
        where #(#futures: #lib::Future<Output = #lib::Result<#lib::Ready<#assembly, #lanes::#names>, #error>>,)*
        {
            match #lane {
                #(#patterns => #lib::site_result((#all.#indices)(#host).await),)*
                _ => #refuse(#lane),
            }
        }
        #run(#host, #lane, (#(#host_type::#methods,)*), #lib::no_site::<#slots_type, _, _, _>)
    }
}
