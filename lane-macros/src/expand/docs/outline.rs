//! The builder as rustdoc shows it: the real one's methods and parameters, without its states.
//!
//! The real builder's signatures spell out a state for each cell, which tells a reader nothing. So it
//! stands under `cfg(not(doc))`, and this one has its name under `cfg(doc)`. Rustdoc runs neither.
//! A chain that compiles against the real one has the same result type here.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{BUILD, READY};
use crate::expand::setters::{self, Call, Setter};
use crate::expand::starts;
use crate::expand::{Expansion, generics::Generics};
use crate::generated::Generated;
use crate::model::{Lane, Lints};

const BUILDER: &str = "Assembles one lane. Start it with that lane's `builder()`.\n\n\
    A lane's page lists the setters that it must call and may call. Any other call is a build error.\n\n\
    The real type has more parameters than this page shows, which track the cells that are set. \
    They are no part of the API, so do not name this type.";

pub(in crate::expand) fn outline(cx: &Expansion<'_>, setters: &[Vec<Setter<'_>>]) -> TokenStream {
    // After an error there are no docs to make.
    if cx.matrix.excuse.is_some() {
        return TokenStream::new();
    }
    let mut items = builder(cx, setters);
    for (_, lane) in cx.matrix.lanes.live() {
        items.extend(start(cx, lane));
    }
    items.extend(external(cx));
    items
}

fn builder(cx: &Expansion<'_>, setters: &[Vec<Setter<'_>>]) -> TokenStream {
    let Expansion {
        lib,
        vis,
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
    let lane = cx.fresh("ForLane");
    let assembly = cx.public(Generated::Assembly);
    let ready = cx.public(Generated::Ready);
    let of_capabilities = of_capabilities(cx, setters);
    let of_handle = of_handle(cx, &lane);
    quote! {
        #[cfg(doc)] #[doc = #BUILDER] #lints
        #vis struct #builder<#params #lane> where #bounds { #[doc(hidden)] lane: #lib::PhantomData<self::#ready<#args #lane>> }

        #[cfg(doc)] #lints
        impl<#params #lane> #builder<#args #lane> where #bounds {
            #of_capabilities #of_handle
            #[doc = #BUILD] pub fn build(self) -> self::#assembly<#args> { #lib::never_called() }
            #[doc = #READY] pub fn ready(self) -> self::#ready<#args #lane> { #lib::never_called() }
        }
    }
}

fn of_capabilities(cx: &Expansion<'_>, setters: &[Vec<Setter<'_>>]) -> TokenStream {
    let mut functions = TokenStream::new();
    for setter in setters[..cx.matrix.slots.list.len()].iter().flatten() {
        let Setter {
            name,
            parameter,
            lints,
            ..
        } = setter;
        if let Some(docs) = &setter.docs {
            let lints = lints.map(Lints::attributes);
            functions.extend(quote!(#docs #lints pub fn #name(self, #parameter) -> Self { self }));
        }
    }
    functions
}

/// The real setter may take any type, for the sake of its error. This one names the handle's.
fn of_handle(cx: &Expansion<'_>, lane: &Ident) -> TokenStream {
    let mut functions = TokenStream::new();
    for authority in cx.matrix.authorities() {
        let lints = cx.handle(authority).map(|handle| handle.lints.attributes());
        let [plain, maybe] = setters::handle_calls(cx, authority, &quote!(#lane));
        let docs = super::resume_setters(cx, authority);
        for (call, docs) in [(plain, Some(docs.plain)), (maybe, docs.maybe)] {
            let Call {
                name, parameter, ..
            } = call;
            if let Some(docs) = docs {
                functions
                    .extend(quote!(#docs #lints pub fn #name(self, #parameter) -> Self { self }));
            }
        }
    }
    functions
}

fn start(cx: &Expansion<'_>, lane: &Lane) -> TokenStream {
    let Expansion {
        lib,
        lints,
        builder,
        ..
    } = cx;
    let args = &cx.generics.args;
    let marker = cx.lane_marker(lane);
    let docs = super::start(lane);
    // The real parameters have an underscore if the author's expressions use these names. Here only
    // an item of the same name could be in their way.
    let plainly = |name: &str| {
        if cx.scope.defined.contains_key(name) {
            cx.fresh(name)
        } else {
            format_ident!("{name}")
        }
    };
    let parameters = [&plainly("context"), &plainly("parent")];
    let signature = starts::signature(cx, lane, quote!(#builder<#args Self>), parameters);
    let bounds = &cx.generics.bounds;
    quote!(#[cfg(doc)] #lints impl #marker { #[doc = #docs] pub #signature where #bounds { #lib::never_called() } })
}

fn external(cx: &Expansion<'_>) -> Option<TokenStream> {
    let Expansion {
        lib,
        lints,
        vis,
        builder,
        ..
    } = cx;
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let docs = super::external(cx)?;
    let name = cx.public(Generated::External);
    let id = cx.fresh("id");
    Some(quote! {
        #[cfg(doc)] #[doc = #docs] #lints
        #vis fn #name<#params>(#id: #lib::LaneId) -> #builder<#args #lib::ExternalLane>
        where #bounds { #lib::never_called() }
    })
}
