//! Where a builder starts: each lane's `builder()`, and `external`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::merging::{self, Merge};
use super::{Expansion, docs, draft, expressions, first_state, inheriting, sharing};
use super::{generics::Generics, refusals::Refusals, state::State};
use crate::generated::Generated;
use crate::model::{Lane, Parents, Posture, Text};
use crate::tokens;

pub(super) fn expand(cx: &Expansion<'_>, state: &State, refusals: &mut Refusals) -> TokenStream {
    let lints = &cx.lints;
    let mut starts = plain(cx, state);
    starts.extend(external(cx, state, refusals));
    for (row, lane) in cx.matrix.lanes.list.iter().enumerate() {
        let function = match &lane.retired {
            Some(reason) => retired(cx, lane, reason, refusals),
            None => live(cx, state, row, refusals),
        };
        let marker = cx.lane_marker(lane);
        starts.extend(quote!(#[cfg(not(doc))] #lints impl #marker { #function }));
    }
    starts
}

/// The whole body of `builder()` for a lane that starts with nothing.
fn plain(cx: &Expansion<'_>, state: &State) -> TokenStream {
    let Expansion {
        lints,
        start,
        builder,
        lane_type,
        ..
    } = cx;
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let State {
        lane: marker,
        groups,
        ..
    } = state;
    let lane = cx.fresh("lane");
    let empty = state.draft.empty(cx, &lane, &quote!(0));
    let body = cx.body(state.literal(cx, &empty));
    quote! {
        #[cfg(not(doc))] #lints #[inline(always)]
        fn #start<#params #marker, #(#groups),*>(#lane: #lane_type) -> #builder<#args (), #marker, #(#groups),*>
        where #bounds { #body }
    }
}

fn external(cx: &Expansion<'_>, state: &State, refusals: &mut Refusals) -> Option<TokenStream> {
    let docs = docs::external(cx)?;
    let Expansion {
        lib, lints, vis, ..
    } = cx;
    let Generics { params, bounds, .. } = &cx.generics;
    let name = cx.public(Generated::External);
    let id = cx.fresh("id");
    let builder = first_state::of_external(cx, state, refusals);
    let draft = state.draft.empty_at(&quote!(#lib::Place::external(#id)));
    let body = cx.body(state.literal(cx, &draft));
    Some(quote! {
        #[cfg(not(doc))] #[doc = #docs] #lints #[inline]
        #vis fn #name<#params>(#id: #lib::LaneId) -> #builder where #bounds { #body }
    })
}

/// The function is there only so that calling it gives the reason.
fn retired(cx: &Expansion<'_>, lane: &Lane, reason: &Text, refusals: &mut Refusals) -> TokenStream {
    let Expansion { lib, private, .. } = cx;
    let name = Ident::new("builder", lane.name.generated_span());
    let state = tokens::from_text(&first_state::of_retired(cx, lane, reason, refusals));
    let refused = quote!(#private::Declaration: #lib::AllowsSetter<#state, B, Self>);
    quote!(#[doc(hidden)] pub fn #name<B>() -> B where #refused { #lib::never_called() })
}

fn live(cx: &Expansion<'_>, state: &State, row: usize, refusals: &mut Refusals) -> TokenStream {
    let Expansion { lib, value, .. } = cx;
    let lane = &cx.matrix.lanes.list[row];
    let builder_type = first_state::of_lane(cx, state, row, refusals);
    let signature = signature(cx, lane, builder_type, [&cx.context, &cx.parent]);
    let (mut body, clone_bounds) = started(cx, state, row);
    if lane.takes_parent
        && let Some(parents) = &lane.parents
    {
        let check = fork_error(cx, row, parents);
        body = quote!(match #check { #lib::Some(#value) => #lib::Err(#value), #lib::None => #lib::Ok({ #body }) });
    }
    let docs = docs::start(lane);
    let body = cx.body(body);
    let bounds = &cx.generics.bounds;
    quote! {
        #[doc = #docs]
        #[inline(always)]
        pub #signature where #bounds #clone_bounds { #body }
    }
}

/// The signature of a live lane's `builder`, from `fn` to the return type.
pub(super) fn signature(
    cx: &Expansion<'_>,
    lane: &Lane,
    builder_type: TokenStream,
    [context, parent]: [&Ident; 2],
) -> TokenStream {
    let Expansion { lib, lane_type, .. } = cx;
    let mut params = &cx.generics.params;
    let mut parameters = TokenStream::new();
    if let Some(alias) = &cx.generics.context
        && cx.matrix.needs_context(lane)
    {
        let ty = &alias.ty;
        params = &alias.params_with_assembly;
        parameters.extend(quote!(#context: #ty,));
    }
    if lane.takes_parent {
        let held = cx.held_type();
        parameters.extend(quote!(#parent: &#held));
    }
    let mut output = builder_type;
    if lane.can_refuse_a_parent() {
        let names = cx.lane_names();
        output = quote!(#lib::Result<#output, #lib::ForkError<#lane_type, #names>>);
    }
    let name = Ident::new("builder", lane.name.generated_span());
    quote!(fn #name<#params>(#parameters) -> #output)
}

/// An expression that is `Some` if `#[parents]` refuses the parent.
fn fork_error(cx: &Expansion<'_>, row: usize, parents: &Parents) -> TokenStream {
    let Expansion { lib, parent, .. } = cx;
    let lane = cx.variant(row);
    let listed = parents
        .lanes
        .rows
        .iter()
        .map(|&row| cx.pattern(&cx.matrix.lanes.list[row]));
    let plugins = parents.plugins;
    let is_listed = quote! {
        |#parent| match #parent { #(#lib::Some(#listed) => true,)* #lib::None => #plugins, _ => false }
    };
    let max_depth = expressions::max_depth(cx, row);
    quote!(#lib::fork_error(#parent, #lane, #is_listed, #max_depth))
}

/// The body that makes a builder with all that the declaration and the parent give it, and the
/// bounds that this needs of generic types.
fn started(cx: &Expansion<'_>, state: &State, row: usize) -> (TokenStream, TokenStream) {
    let Expansion {
        lib,
        parent,
        draft,
        start,
        ..
    } = cx;
    let lane = &cx.matrix.lanes.list[row];
    let mut bounds = if lane.takes_parent {
        sharing::bounds(cx)
    } else {
        TokenStream::new()
    };
    let mut statements = sharing::statement(cx, lane).unwrap_or_default();
    // Only a parent or an expression can give a cell its first contents.
    if lane.takes_parent || lane.expressions().next().is_some() {
        for (column, ..) in cx.matrix.row(row) {
            statements.extend(fill(cx, state, row, column, &mut bounds));
        }
    }

    let variant = cx.variant(row);
    let depth = if lane.takes_parent {
        quote!(#lib::child_depth(#parent))
    } else {
        quote!(0)
    };
    let empty = state.draft.empty(cx, &variant, &depth);
    let body = match (statements.is_empty(), lane.takes_parent) {
        (true, false) => quote!(#start(#variant)),
        (true, true) => state.literal(cx, &empty),
        (false, _) => {
            let builder = state.literal(cx, draft);
            quote!(let mut #draft = #empty; #statements #builder)
        }
    };
    (body, bounds)
}

/// The statements that give one cell its first contents, and tell its setter how to merge.
fn fill(
    cx: &Expansion<'_>,
    state: &State,
    row: usize,
    column: usize,
    bounds: &mut TokenStream,
) -> TokenStream {
    let lane = &cx.matrix.lanes.list[row];
    let capability = &cx.matrix.slots.list[column];
    let draft = &cx.draft;
    let field = &state.draft.cells[column];
    let cell = quote!(#draft.#field);
    let merge = merging::of_cell(cx.matrix, row, column);

    let mut statements = TokenStream::new();
    let is_inherited = matches!(cx.matrix.posture(row, column), Some(Posture::Inherited));
    if is_inherited || matches!(merge, Some(Merge::WithCopy(_))) {
        let copy = inheriting::copy(cx, lane, capability, &lane.name);
        bounds.extend(inheriting::bound(cx, lane, capability));
        statements.extend(quote!(#cell = #copy;));
    }
    let merge = merge.map(|merge| merge.value(cx, column));
    statements.extend(match (expressions::cell(cx, row, column), merge) {
        (Some(given), Some(merge)) => merging::statement(cx, column, &merge, &cell, &given),
        (Some(given), None) => quote!(#cell = #given;),
        // The site will give it, so the setter merges.
        (None, Some(merge)) => {
            let merge_field = draft::merge_field(column);
            quote!(#draft.#merge_field = #merge;)
        }
        (None, None) => TokenStream::new(),
    });
    statements
}
