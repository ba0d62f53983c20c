//! Where a builder starts: each lane's `builder()`, and `external`. A lane is only a first state.

use std::{borrow::Cow, collections::HashMap};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::refusals::{Refusal, Refusals};
use super::{Context, docs, draft, expressions, generics::Generics, setters, state::State};
use crate::generated::Generated;
use crate::model::{Capability, Effect, Kind, Lane, Parents, Posture};
use crate::tokens;

pub(super) fn expand(cx: &Context<'_>, state: &State, refusals: &mut Refusals) -> TokenStream {
    let (lints, lanes_module) = (&cx.lints, &cx.lanes_module);
    let mut starts = plain(cx, state).unwrap_or_default();
    starts.extend(external(cx, state));
    for (row, lane) in cx.matrix.lanes.list.iter().enumerate() {
        let function = match &lane.retired {
            Some(reason) => retired(
                cx,
                lane,
                &refusals.decision(cx, &lane.name, &Refusal::Retired(reason), lane.name.span()),
            ),
            None => live(cx, state, row, refusals),
        };
        let name = lane.name.generated();
        starts.extend(quote! {
            #[cfg_attr(doc, doc(hidden))] #lints impl #lanes_module::#name { #function }
        });
    }
    starts
}

/// The whole body of `builder()` for a lane that starts with nothing.
fn plain(cx: &Context<'_>, state: &State) -> Option<TokenStream> {
    let (lints, start, builder, lane_type) = (&cx.lints, &cx.start, &cx.builder, &cx.lane_type);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let (marker, lane) = (&state.lane, cx.fresh("lane"));
    let groups: Vec<_> = state.groups.iter().map(|it| &it.name).collect();
    let body = cx.body(state.start(cx, &draft::empty(cx, &lane, &quote!(0)), &|_| {
        TokenStream::new()
    }));
    state.stored().is_empty().then(|| quote! {
        #lints #[inline(always)]
        fn #start<#params #marker, #(#groups),*>(#lane: #lane_type) -> #builder<#args #marker, #(#groups),*>
        where #bounds { #body }
    })
}

fn external(cx: &Context<'_>, state: &State) -> Option<TokenStream> {
    let docs = docs::external(cx.settings.external.as_ref()?);
    let (lib, lints, vis, empty) = (&cx.lib, &cx.lints, &cx.vis, &cx.empty);
    let Generics { params, bounds, .. } = &cx.generics;
    let (name, id) = (cx.public(Generated::External), cx.fresh("id"));
    let first_state = |it: &Capability| match (it.kind, it.options.effect) {
        _ if it.fault.is_some() => quote!(#lib::Any),
        (Kind::Value, _) => quote!(#lib::Unset<#lib::Unanswered>),
        (_, Some(Effect::Restriction)) => quote!(#lib::Unanswered),
        _ => quote!(#lib::Any),
    };
    let states = cx.matrix.slots.list.iter().map(first_state);
    let states: Vec<_> = states.chain([quote!(#lib::Unanswered)]).collect();
    let builder = state.builder(cx, &quote!(#lib::ExternalLane), &states);
    let draft = quote!(#empty(#lib::Place::Plugin(#id)));
    let body = cx.body(state.start(cx, &draft, &|_| quote!(#lib::unset())));
    Some(quote! {
        #[doc = #docs] #lints #[inline]
        #vis fn #name<#params>(#id: #lib::LaneId) -> #builder where #bounds { #body }
    })
}

/// The function is there only so that calling it gives the reason.
fn retired(cx: &Context<'_>, lane: &Lane, reason: &TokenStream) -> TokenStream {
    let (lib, name) = (&cx.lib, Ident::new("builder", lane.name.generated_span()));
    let private = &cx.private;
    let refused =
        quote!(#private::Declaration: #lib::AllowsSetter<#lib::Refused<#reason>, B, Self>);
    quote!(#[doc(hidden)] pub fn #name<B>() -> B where #refused { loop {} })
}

fn live(cx: &Context<'_>, state: &State, row: usize, refusals: &mut Refusals) -> TokenStream {
    let (lib, lane) = (&cx.lib, &cx.matrix.lanes.list[row]);
    let Generics { params, bounds, .. } = &cx.generics;
    let mut output = first_type(cx, state, row, refusals);
    let (mut body, cloneable) = started(cx, state, row);
    if let Some(parents) = &lane.parents {
        let (lane_type, check) = (&cx.lane_type, check_parent(cx, row, parents));
        output = quote!(#lib::Result<#output, #lib::ForkError<#lane_type>>);
        body = quote!(#check?; #lib::Ok({ #body }));
    }
    let parameter = lane.is_child.then(|| {
        let (parent, held) = (&cx.parent, cx.public(Generated::Held));
        let (_, args, _) = cx.matrix.slots.header.generics.split_for_impl();
        quote!(#parent: &self::#held #args)
    });
    let name = Ident::new("builder", lane.name.generated_span());
    let (docs, body) = (docs::start(lane), cx.body(body));
    quote! {
        #[doc = #docs]
        #[inline(always)]
        pub fn #name<#params>(#parameter) -> #output where #bounds #cloneable { #body }
    }
}

fn check_parent(cx: &Context<'_>, row: usize, parents: &Parents) -> TokenStream {
    let (lib, parent, lane) = (&cx.lib, &cx.parent, cx.variant(row));
    let listed = parents
        .lanes
        .rows
        .iter()
        .map(|&row| cx.pattern(&cx.matrix.lanes.list[row]));
    let (plugins, max_depth) = (parents.plugins, parents.max_depth.unwrap_or(u32::MAX));
    let is_listed = quote! {
        |#parent| match #parent { #(#lib::Some(#listed) => true,)* #lib::None => #plugins, _ => false }
    };
    quote!(#lib::check_parent(#parent, #lane, #is_listed, #max_depth))
}

/// The builder's type, with each cell in the state that it starts in.
fn first_type(cx: &Context<'_>, state: &State, row: usize, refusals: &mut Refusals) -> TokenStream {
    let Context { matrix, lib, .. } = cx;
    let (lane, any) = (&matrix.lanes.list[row], quote!(#lib::Any));
    let decisions = lane.decisions.iter();
    let of_decisions: Vec<_> = decisions
        .map(|it| {
            Some(first_state(
                cx,
                lane,
                it.posture.as_ref()?,
                it.at,
                Refusal::Cell,
                refusals,
            ))
        })
        .collect();
    let cells = matrix.cells[row].iter().zip(&matrix.slots.list);
    let cells = cells.map(|(cell, capability)| {
        let decision = (*cell)?.decision;
        let state = of_decisions[decision].as_ref()?;
        Some(match (capability.kind, &lane.decisions[decision].posture) {
            (Kind::Value, Some(Posture::Bound { .. })) => Cow::Owned(quote!(#lib::Unset<#state>)),
            (Kind::Value, _) => {
                let ty = cx.payload_type(capability);
                Cow::Owned(quote!(#lib::With<#state, #ty>))
            }
            _ => Cow::Borrowed(state),
        })
    });
    let handle = lane.resume.as_ref().map(|resume| {
        let authority = Ident::new(resume.authority.name(), Span::call_site());
        let state = first_state(
            cx,
            lane,
            &resume.handle,
            resume.written.span(),
            Refusal::Handle,
            refusals,
        );
        quote!(#lib::Resumes<#lib::#authority, #state>)
    });
    let states = cells.chain([handle.map(Cow::Owned)]);
    let states: Vec<_> = states.map(|it| it.unwrap_or(Cow::Borrowed(&any))).collect();
    state.builder(cx, &quote!(Self), &states)
}

fn first_state<'a>(
    cx: &Context<'_>,
    lane: &Lane,
    posture: &'a Posture,
    at: Span,
    refusal: fn(&'a Posture) -> Refusal<'a>,
    refusals: &mut Refusals,
) -> TokenStream {
    let lib = &cx.lib;
    match posture {
        Posture::Bound { .. } => quote!(#lib::Bound),
        Posture::Conditional(_) => quote!(#lib::Conditional),
        Posture::Inherited => quote!(#lib::Inherited),
        Posture::Narrowed(_) => quote!(#lib::Narrowed),
        Posture::Overridable(_) => quote!(#lib::Overridable),
        Posture::Fixed { .. } | Posture::Declined(_) | Posture::Deferred { .. } => {
            let reason = refusals.decision(cx, &lane.name, &refusal(posture), at);
            quote!(#lib::Refused<#reason>)
        }
    }
}

/// The body that makes a builder with the lane's fixed and inherited cells in it, and the bounds
/// that it needs of generic types.
fn started(cx: &Context<'_>, state: &State, row: usize) -> (TokenStream, TokenStream) {
    let (lib, lane) = (&cx.lib, &cx.matrix.lanes.list[row]);
    if !lane.is_child && !lane.fixes_any() && state.stored().is_empty() {
        let (start, lane) = (&cx.start, cx.variant(row));
        return (quote!(#start(#lane)), TokenStream::new());
    }
    let (parent, draft) = (&cx.parent, &cx.draft);
    let depth = if lane.is_child {
        quote!(#lib::child_depth(#parent))
    } else {
        quote!(0)
    };
    let empty = draft::empty(cx, &cx.variant(row), &depth);
    let (mut statements, mut bounds) = (TokenStream::new(), TokenStream::new());
    let mut values = HashMap::new();
    for (column, capability, posture) in cx.matrix.row(row) {
        let name = || capability.name.generated();
        let first = match posture {
            Posture::Fixed { .. } => expressions::fixed(cx, row, column),
            Posture::Narrowed(_) if cx.only_notes_parent(column) => {
                let name = name();
                statements.extend(quote!(#draft.parent_lacks.note(#column, &#parent.#name);));
                continue;
            }
            _ if posture.inherits() => copy(cx, lane, capability, &mut bounds),
            _ => continue,
        };
        if capability.kind == Kind::Value {
            values.insert(column, quote!(#lib::with(#first)));
        } else {
            let (name, is_copy) = (name(), capability.payload.is_copy);
            statements.extend(setters::store(
                cx,
                is_copy,
                &quote!(#draft.slots.#name),
                &first,
            ));
        }
    }
    let value = |column| {
        values
            .get(&column)
            .cloned()
            .unwrap_or_else(|| quote!(#lib::unset()))
    };
    if statements.is_empty() {
        return (state.start(cx, &empty, &value), bounds);
    }
    let builder = state.start(cx, draft, &value);
    (
        quote!(let mut #draft = #empty; #statements #builder),
        bounds,
    )
}

/// A copy of what the parent holds.
fn copy(
    cx: &Context<'_>,
    lane: &Lane,
    capability: &Capability,
    bounds: &mut TokenStream,
) -> TokenStream {
    let (lib, names, parent) = (&cx.lib, &cx.capability_module, &cx.parent);
    let name = capability.name.generated();
    if capability.payload.is_copy {
        return quote!(#parent.#name);
    }
    let inherit = quote!(#lib::Inherit<#names::#name, Self>);
    // Any other type is checked in the body, which reports it even if no site calls.
    if is_generic(cx, capability.payload.ty.clone()) {
        let ty = cx.payload_type(capability);
        bounds.extend(quote!(#ty: #inherit,));
    }
    let at = lane.name.generated_span();
    if capability.kind == Kind::Value {
        quote_spanned!(at=> <_ as #inherit>::copy_value(&#parent.#name))
    } else {
        quote_spanned!(at=> <_ as #inherit>::copy_slot(&#parent.#name))
    }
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
