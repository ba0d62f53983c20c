//! Where a builder starts: each lane's `builder()`, and `fixture`. A lane is only a first state.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::refusals::{Refusal, Refusals};
use super::{Context, docs, generics::Generics, setters, state::State};
use crate::generated::Generated;
use crate::model::{Lane, Payload, Posture};
use crate::tokens;

const PARENT: &str = "parent";

pub(super) fn expand(cx: &Context<'_>, state: &State, refusals: &mut Refusals) -> TokenStream {
    let mut starts = fixture(cx, state);
    for (row, lane) in cx.matrix.lanes.list.iter().enumerate() {
        let Context {
            lints,
            lanes_module,
            ..
        } = cx;
        let function = match &lane.retired {
            Some(reason) => retired(cx, lane, &refusals.id(cx, &Refusal::Retired(reason))),
            None => live(cx, state, row, refusals),
        };
        let name = lane.name.generated();
        starts.extend(quote!(#lints impl #lanes_module::#name { #function }));
    }
    starts
}

/// A builder with every slot empty, in whatever state is expected.
fn empty(cx: &Context<'_>, lane: &dyn ToTokens) -> TokenStream {
    let (builder, empty) = (&cx.builder, &cx.empty);
    quote!(#builder { draft: #empty(#lane), state: [] })
}

fn fixture(cx: &Context<'_>, state: &State) -> TokenStream {
    let Context {
        lib,
        lints,
        vis,
        lane_type,
        settings,
        ..
    } = cx;
    let Generics { params, bounds, .. } = &cx.generics;
    let (fixture, lane) = (cx.public(Generated::Fixture), cx.fresh("lane"));
    let empty = empty(cx, &lane);
    let builder = state.builder(
        cx,
        &quote!(#lib::Fixture),
        &vec![quote!(#lib::Any); state.cells.len()],
    );
    let (docs, also) = (docs::FIXTURE, &settings.fixtures);
    quote! {
        #[doc = #docs]
        #[cfg(any(test, #also))] #lints
        #vis fn #fixture<#params>(#lane: #lane_type) -> #builder where #bounds { #empty }
    }
}

/// The function is there only so that calling it gives the reason.
fn retired(cx: &Context<'_>, lane: &Lane, reason: &TokenStream) -> TokenStream {
    let (lib, name) = (&cx.lib, Ident::new("builder", lane.name.generated_span()));
    let private = &cx.private;
    let refused = quote!(#private::Key: #lib::Set<#lib::Refused<#reason>, B, Self>);
    quote!(#[doc(hidden)] pub fn #name<B>() -> B where #refused { loop {} })
}

fn live(cx: &Context<'_>, state: &State, row: usize, refusals: &mut Refusals) -> TokenStream {
    let Context { matrix, lib, .. } = cx;
    let Generics { params, bounds, .. } = &cx.generics;
    let lane = &matrix.lanes.list[row];
    let any = quote!(#lib::Any);
    let of_decisions: Vec<_> = lane
        .decisions
        .iter()
        .map(|it| {
            it.posture
                .as_ref()
                .map(|posture| first_state(cx, posture, Refusal::Cell, refusals))
        })
        .collect();
    let handle = lane.resume.as_ref().map(|resume| {
        let authority = Ident::new(resume.authority.name(), Span::call_site());
        let state = first_state(cx, &resume.handle, Refusal::Handle, refusals);
        quote!(#lib::Handle<#lib::#authority, #state>)
    });
    let cells = matrix.cells[row]
        .iter()
        .map(|cell| of_decisions[(*cell)?].as_ref());
    let states: Vec<_> = cells
        .chain([handle.as_ref()])
        .map(|it| it.unwrap_or(&any))
        .collect();
    let builder = state.builder(cx, &quote!(Self), &states);

    let name = Ident::new("builder", lane.name.generated_span());
    let empty = empty(cx, &cx.variant(lane));
    let docs = docs::start(lane);
    let (parameter, (body, cloneable)) = if lane.inherits {
        (parent_parameter(cx), inheritance(cx, row, &empty))
    } else {
        (TokenStream::new(), (empty, TokenStream::new()))
    };
    quote! {
        #[doc = #docs]
        #[inline(always)]
        pub fn #name<#params>(#parameter) -> #builder where #bounds #cloneable { #body }
    }
}

/// What `builder` takes on a lane that inherits.
pub(super) fn parent_parameter(cx: &Context<'_>) -> TokenStream {
    let (parent, held) = (cx.fresh(PARENT), cx.public(Generated::Held));
    let (_, args, _) = cx.matrix.slots.header.generics.split_for_impl();
    quote!(#parent: &self::#held #args)
}

fn first_state<'a>(
    cx: &Context<'_>,
    posture: &'a Posture,
    refusal: fn(&'a Posture) -> Refusal<'a>,
    refusals: &mut Refusals,
) -> TokenStream {
    let lib = &cx.lib;
    match posture {
        Posture::Bound => quote!(#lib::Bound),
        Posture::Conditional(_) | Posture::Narrowed(_) => quote!(#lib::Conditional),
        Posture::Inherited => quote!(#lib::Inherited),
        Posture::Declined(_) | Posture::Deferred { .. } => {
            let reason = refusals.id(cx, &refusal(posture));
            quote!(#lib::Refused<#reason>)
        }
    }
}

/// The body that fills `empty` from the parent, and the bounds that it needs of generic slots.
fn inheritance(cx: &Context<'_>, row: usize, empty: &TokenStream) -> (TokenStream, TokenStream) {
    let Context {
        matrix,
        lib,
        capability_module,
        ..
    } = cx;
    let (parent, child) = (cx.fresh(PARENT), cx.fresh("child"));
    let (mut copies, mut bounds) = (TokenStream::new(), TokenStream::new());
    for (column, capability) in matrix.slots.list.iter().enumerate() {
        let name = capability.name.generated();
        match matrix.posture(row, column) {
            Some(Posture::Inherited) => {
                let Payload { ty, is_copy } = &capability.payload;
                let inherit = quote!(#lib::Inherit<#capability_module::#name, Self>);
                // Any other slot is checked in the body, which reports it even if no site calls.
                if !is_copy && is_generic(cx, ty.clone()) {
                    let ty = tokens::replace_self(ty.clone(), &cx.generics.slots_type);
                    bounds.extend(quote!(#ty: #inherit,));
                }
                let at = matrix.lanes.list[row].name.generated_span();
                let copy = if *is_copy {
                    quote!(#parent.#name)
                } else {
                    quote_spanned!(at=> <_ as #inherit>::copy_of(&#parent.#name))
                };
                copies.extend(setters::store(
                    cx,
                    *is_copy,
                    &quote!(#child.draft.slots.#name),
                    &copy,
                ));
            }
            Some(Posture::Narrowed(_)) => {
                copies.extend(quote!(#child.draft.barred.narrow(#column, &#parent.#name);));
            }
            _ => {}
        }
    }
    (
        cx.body(quote!(let mut #child = #empty; #copies #child)),
        bounds,
    )
}

fn is_generic(cx: &Context<'_>, ty: TokenStream) -> bool {
    let params = &cx.matrix.slots.header.generics;
    let types = params.type_params().map(|it| &it.ident);
    let names: Vec<_> = types
        .chain(params.const_params().map(|it| &it.ident))
        .collect();
    let mut found = false;
    tokens::each_path_start(ty, &mut |ident| {
        found |= names.iter().any(|it| ident == "Self" || **it == ident);
    });
    found
}
