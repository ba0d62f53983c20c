//! The two functions that fill a draft's shared fields: from their expressions, and from a parent.
//!
//! Each is checked once, where the same statements in every lane's `builder` would be many.

use proc_macro2::TokenStream;
use quote::quote;

use super::generics::Generics;
use super::{Expansion, draft::Draft, expressions, inheriting};
use crate::model::{Capability, Lane};

const FROM_EXPRESSIONS: &str = "__share";
const FROM_PARENT: &str = "__inherit_shared";

pub(super) fn expand(cx: &Expansion<'_>, draft: &Draft) -> TokenStream {
    let functions = [from_expressions(cx, draft), from_parent(cx, draft)];
    functions.into_iter().flatten().collect()
}

/// The statement with which a lane's `builder` fills the shared fields, if it has any to fill.
pub(super) fn statement(cx: &Expansion<'_>, lane: &Lane) -> Option<TokenStream> {
    let Expansion { draft, parent, .. } = cx;
    if lane.takes_parent {
        let has_shared_fields = shared(cx).next().is_some();
        let function = cx.fresh(FROM_PARENT);
        return has_shared_fields.then(|| quote!(#function(&mut #draft, #parent);));
    }
    if shared(cx).all(|(_, field)| field.options.shared_value.is_none()) {
        return None;
    }
    let function = cx.fresh(FROM_EXPRESSIONS);
    let needs_context = cx.matrix.slots.sharing_needs_context();
    let context = needs_context.then(|| expressions::context(cx));
    Some(quote!(#function(&mut #draft, #context);))
}

/// What a child's `builder` needs of generic types, to inherit the shared fields.
pub(super) fn bounds(cx: &Expansion<'_>) -> TokenStream {
    let Some(child) = first_child(cx) else {
        return TokenStream::new();
    };
    shared(cx)
        .filter_map(|(_, field)| inheriting::bound(cx, child, field))
        .collect()
}

fn shared<'a>(cx: &Expansion<'a>) -> impl Iterator<Item = (usize, &'a Capability)> {
    let fields = cx.matrix.slots.list.iter().enumerate();
    fields.filter(|(_, field)| field.options.shared && field.excuse.is_none())
}

/// The lane that is named if a shared field cannot be cloned.
fn first_child<'a>(cx: &Expansion<'a>) -> Option<&'a Lane> {
    let mut lanes = cx.matrix.lanes.live().map(|(_, lane)| lane);
    lanes.find(|lane| lane.takes_parent)
}

fn from_expressions(cx: &Expansion<'_>, draft: &Draft) -> Option<TokenStream> {
    let Expansion {
        lints,
        context,
        draft: local,
        ..
    } = cx;
    let mut statements = TokenStream::new();
    for (column, _) in shared(cx) {
        let cell = &draft.cells[column];
        if let Some(value) = expressions::shared(cx, column) {
            statements.extend(quote!(#local.#cell = #value;));
        }
    }
    if statements.is_empty() {
        return None;
    }
    let mut params = &cx.generics.params;
    let mut parameter = None;
    if let Some(alias) = &cx.generics.context
        && cx.matrix.slots.sharing_needs_context()
    {
        let ty = &alias.ty;
        params = &alias.params_with_assembly;
        parameter = Some(quote!(#context: #ty));
    }
    let name = cx.fresh(FROM_EXPRESSIONS);
    let ty = draft.ty(cx, &quote!(()));
    let bounds = &cx.generics.bounds;
    let body = cx.body(statements);
    Some(
        quote!(#[doc(hidden)] #lints #[inline] fn #name<#params>(#local: &mut #ty, #parameter) where #bounds { #body }),
    )
}

fn from_parent(cx: &Expansion<'_>, draft: &Draft) -> Option<TokenStream> {
    let Expansion {
        lints,
        parent,
        draft: local,
        ..
    } = cx;
    let Generics {
        params,
        bounds: own_bounds,
        ..
    } = &cx.generics;
    let child = first_child(cx)?;
    let mut statements = TokenStream::new();
    for (column, field) in shared(cx) {
        let cell = &draft.cells[column];
        let copy = inheriting::copy(cx, child, field, &field.name);
        statements.extend(quote!(#local.#cell = #copy;));
    }
    if statements.is_empty() {
        return None;
    }
    let name = cx.fresh(FROM_PARENT);
    let ty = draft.ty(cx, &quote!(()));
    let held = cx.held_type();
    let clone_bounds = bounds(cx);
    let body = cx.body(statements);
    Some(quote! {
        #[doc(hidden)] #lints #[inline]
        fn #name<#params>(#local: &mut #ty, #parent: &#held) where #own_bounds #clone_bounds { #body }
    })
}
