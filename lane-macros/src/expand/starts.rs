//! Where a builder starts: each lane's `builder()`, and `external`. A lane is only a first state.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

use super::refusals::{Refusal, Refusals};
use super::{Context, docs, expressions, generics::Generics, setters::Store, state::State};
use crate::generated::Generated;
use crate::model::{Capability, Effect, Kind, Lane, Parents, Posture};
use crate::tokens;

pub(super) fn expand(cx: &Context<'_>, state: &State, refusals: &mut Refusals) -> TokenStream {
    let (lints, lanes_module) = (&cx.lints, &cx.lanes_module);
    let mut starts = plain(cx, state);
    starts.extend(external(cx, state));
    for (row, lane) in cx.matrix.lanes.list.iter().enumerate() {
        let function = match &lane.retired {
            Some(reason) => retired(
                cx,
                lane,
                &refusals.state(cx, &lane.name, &Refusal::Retired(reason), lane.name.span()),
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
fn plain(cx: &Context<'_>, state: &State) -> TokenStream {
    let (lints, start, builder, lane_type) = (&cx.lints, &cx.start, &cx.builder, &cx.lane_type);
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let (marker, lane) = (&state.lane, cx.fresh("lane"));
    let (groups, empty) = (&state.groups, state.draft.empty(cx, &lane, &quote!(0)));
    let body = cx.body(state.literal(cx, &empty));
    quote! {
        #lints #[inline(always)]
        fn #start<#params #marker, #(#groups),*>(#lane: #lane_type) -> #builder<#args (), #marker, #(#groups),*>
        where #bounds { #body }
    }
}

fn external(cx: &Context<'_>, state: &State) -> Option<TokenStream> {
    let docs = docs::external(cx.settings.external.as_ref()?);
    let (lib, lints, vis) = (&cx.lib, &cx.lints, &cx.vis);
    let Generics { params, bounds, .. } = &cx.generics;
    let (name, id) = (cx.public(Generated::External), cx.fresh("id"));
    let [any, unanswered] = ["Any", "Unanswered"].map(|it| format!("{lib}::{it}"));
    let first_state = |it: &Capability| match (it.fault, it.kind, it.options.effect) {
        (None, Kind::Value, _) | (None, _, Some(Effect::Restriction)) => unanswered.as_str(),
        _ => any.as_str(),
    };
    let states = cx.matrix.slots.list.iter().map(first_state);
    let states: Vec<_> = states.chain([unanswered.as_str()]).collect();
    let builder = state.builder(cx, &format!("(), {lib}::ExternalLane"), &states);
    let draft = state.draft.empty_at(&quote!(#lib::Place::Plugin(#id)));
    let body = cx.body(state.literal(cx, &draft));
    Some(quote! {
        #[doc = #docs] #lints #[inline]
        #vis fn #name<#params>(#id: #lib::LaneId) -> #builder where #bounds { #body }
    })
}

/// The function is there only so that calling it gives the reason.
fn retired(cx: &Context<'_>, lane: &Lane, state: &str) -> TokenStream {
    let (lib, name) = (&cx.lib, Ident::new("builder", lane.name.generated_span()));
    let (private, state) = (&cx.private, tokens::from_text(state));
    let refused = quote!(#private::Declaration: #lib::AllowsSetter<#state, B, Self>);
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
    let (lib, lane) = (&cx.lib_name, &cx.matrix.lanes.list[row]);
    let mut first_state = |posture, at, refusal: fn(_) -> _| {
        let name = match posture {
            &Posture::Bound { .. } => "Bound",
            Posture::Conditional(_) => "Conditional",
            Posture::Inherited => "Inherited",
            Posture::Narrowed(_) => "Narrowed",
            Posture::Overridable(_) => "Overridable",
            Posture::Fixed { .. } | Posture::Declined(_) | Posture::Deferred { .. } => {
                return refusals.state(cx, &lane.name, &refusal(posture), at);
            }
        };
        [lib, "::", name].concat()
    };
    let decisions = lane.decisions.iter();
    let of_decisions: Vec<_> = decisions
        .map(|it| Some(first_state(it.posture.as_ref()?, it.at, Refusal::Cell)))
        .collect();
    let handle = lane.resume.as_ref().map(|resume| {
        let state = first_state(&resume.handle, resume.written.span(), Refusal::Handle);
        format!(
            "{lib}::Resumes<{lib}::{}, {state}>",
            resume.authority.name()
        )
    });
    let (cells, any) = (cx.matrix.cells[row].iter(), [lib, "::Any"].concat());
    let cells = cells.map(|&cell| of_decisions[cell?.decision].as_deref());
    let states = cells.chain([handle.as_deref()]);
    let states: Vec<_> = states.map(|it| it.unwrap_or(&any)).collect();
    state.builder(cx, "(), Self", &states)
}

/// The body that makes a builder with the lane's fixed and inherited cells in it, and the bounds
/// that it needs of generic types.
fn started(cx: &Context<'_>, state: &State, row: usize) -> (TokenStream, TokenStream) {
    let (lib, lane) = (&cx.lib, &cx.matrix.lanes.list[row]);
    if !lane.is_child && !lane.fixes_any() {
        let (start, lane) = (&cx.start, cx.variant(row));
        return (quote!(#start(#lane)), TokenStream::new());
    }
    let (parent, draft) = (&cx.parent, &cx.draft);
    let depth = if lane.is_child {
        quote!(#lib::child_depth(#parent))
    } else {
        quote!(0)
    };
    let empty = state.draft.empty(cx, &cx.variant(row), &depth);
    let (mut statements, mut bounds) = (TokenStream::new(), TokenStream::new());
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
        let (is_copy, path) = (capability.payload.is_copy, state.draft.cell(column));
        statements.extend(Store::new(cx, is_copy, path, first).into_statements(cx));
    }
    if statements.is_empty() {
        return (state.literal(cx, &empty), bounds);
    }
    let builder = state.literal(cx, draft);
    (
        quote!(let mut #draft = #empty; #statements #builder),
        bounds,
    )
}

/// A copy of what the parent holds, in the type that the draft has for it.
fn copy(
    cx: &Context<'_>,
    lane: &Lane,
    capability: &Capability,
    bounds: &mut TokenStream,
) -> TokenStream {
    let (lib, names, parent) = (&cx.lib, &cx.capability_module, &cx.parent);
    let name = capability.name.generated();
    match (capability.payload.is_copy, capability.kind) {
        (true, Kind::Value) => return quote!(#lib::Some(#parent.#name)),
        (true, _) => return quote!(#parent.#name),
        (false, _) => {}
    }
    let inherit = quote!(#lib::Inherit<#names::#name, Self>);
    // Any other type is checked in the body, which reports it even if no site calls.
    if cx.is_generic(capability.payload.ty.clone()) {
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
