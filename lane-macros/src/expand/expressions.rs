//! A function for each of the author's expressions, and one that erases a resume handle's lane.
//!
//! There each is checked once, whether or not a site uses it, and sees none of our locals.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Expansion, generics::Generics};
use crate::expression::Expression;
use crate::model::{Capability, ContextItem, Kind, Posture};

const ERASE: &str = "__erase_lane";

pub(super) fn expand(cx: &Expansion<'_>) -> TokenStream {
    let mut functions = of_fields(cx);
    for (row, _) in cx.matrix.lanes.live() {
        functions.extend(of_lane(cx, row));
    }
    functions.extend(copy_context(cx));

    let lints = &cx.lints;
    let Generics {
        slots_params,
        slots_bounds,
        slots_type,
        ..
    } = &cx.generics;
    // In an impl of the struct, `Self` in an expression means what it does in a field.
    let block = (!functions.is_empty())
        .then(|| quote!(#[doc(hidden)] #lints impl<#slots_params> #slots_type where #slots_bounds { #functions }));
    let erase = erase_function(cx);
    quote!(#block #erase)
}

fn of_fields(cx: &Expansion<'_>) -> TokenStream {
    let mut functions = TokenStream::new();
    for (column, capability) in cx.matrix.slots.list.iter().enumerate() {
        if capability.excuse.is_some() {
            continue;
        }
        if let Some(narrow) = &capability.options.narrow {
            let name = narrow_name(column);
            let ty = &capability.payload.ty;
            let narrow = &narrow.tokens;
            functions.extend(quote!(#[inline] fn #name() -> fn(#ty, #ty) -> #ty { (#narrow) }));
        }
        if let Some(value) = &capability.options.shared_value {
            let ty = field_type(cx, capability);
            functions.extend(function(cx, &shared_name(column), &ty, value));
        }
    }
    functions
}

fn of_lane(cx: &Expansion<'_>, row: usize) -> TokenStream {
    let lane = &cx.matrix.lanes.list[row];
    let mut functions = TokenStream::new();
    if lane.expressions().next().is_none() {
        return functions;
    }
    let allowed = &lane.lints.allowed;
    for (column, capability, posture) in cx.matrix.row(row) {
        let (ty, value) = match (posture, capability.kind) {
            (Posture::Fixed { value, .. }, Kind::Slot | Kind::Value) => {
                (capability.payload.ty.clone(), value)
            }
            (
                Posture::Conditional {
                    value: Some(value), ..
                },
                _,
            ) => (field_type(cx, capability), value),
            // A fixed flag is always `true`, so it needs no function either.
            _ => continue,
        };
        let function = function(cx, &cell_name(row, column), &ty, value);
        functions.extend(quote!(#allowed #function));
    }
    if let Some(max_depth) = lane.computed_max_depth() {
        let lib = &cx.lib;
        let function = function(cx, &max_depth_name(row), &quote!(#lib::u32), max_depth);
        functions.extend(quote!(#allowed #function));
    }
    functions
}

fn field_type(cx: &Expansion<'_>, capability: &Capability) -> TokenStream {
    match capability.kind {
        Kind::Slot => cx.option_of(&capability.payload.ty),
        Kind::Flag | Kind::Value => capability.payload.ty.clone(),
    }
}

/// It takes the context and the parent if the expression names them.
fn function(
    cx: &Expansion<'_>,
    name: &Ident,
    ty: &TokenStream,
    expression: &Expression,
) -> TokenStream {
    let Expansion { lib, lane_type, .. } = cx;
    let mut generics = None;
    let mut parameters = TokenStream::new();
    // A `match` arm may bind the name anew, which would leave the parameter unused.
    let mut uses = TokenStream::new();
    if let (Some(mention), Some(context)) = (&expression.context, &cx.generics.context) {
        let name = &mention.ident;
        let ty = &context.ty;
        generics = Some(&context.params_beside_struct);
        parameters.extend(quote!(#name: #ty,));
        uses.extend(quote!(let _ = #name;));
    }
    if let Some(mention) = &expression.parent {
        let name = &mention.ident;
        parameters.extend(quote!(#name: &#lib::Held<Self, #lane_type>));
        uses.extend(quote!(let _ = #name;));
    }
    let value = &cx.value;
    let tokens = &expression.tokens;
    // Returned as it is, a `Some(…)` would set off clippy's `unnecessary_wraps`.
    quote!(#[inline] fn #name<#generics>(#parameters) -> #ty { #uses let #value: #ty = (#tokens); #value })
}

/// Calls an expression's function, where `cx.context` and `cx.parent` are in scope if it needs them.
fn call(cx: &Expansion<'_>, name: &Ident, expression: &Expression) -> TokenStream {
    let slots_type = &cx.generics.slots_type;
    let context = expression.context.as_ref().map(|_| context(cx));
    let parent = expression.parent.as_ref().map(|_| &cx.parent);
    quote!(<#slots_type>::#name(#context #parent))
}

/// A copy of `cx.context`, as an argument with its comma.
pub(super) fn context(cx: &Expansion<'_>) -> TokenStream {
    let context = &cx.context;
    let slots_type = &cx.generics.slots_type;
    quote!(<#slots_type>::__copy_context(&#context),)
}

/// With the alias's span, so that a context which is not `Copy` is reported there, and once.
fn copy_context(cx: &Expansion<'_>) -> Option<TokenStream> {
    let Some(ContextItem::Declared(header)) = &cx.matrix.context else {
        return None;
    };
    let context = cx.generics.context.as_ref()?;
    let params = &context.params_beside_struct;
    let ty = &context.ty;
    let at = header.name.generated_span();
    let lib = cx.lib_at(at);
    let value = Ident::new(&cx.value.to_string(), at);
    let body = quote_spanned!(at=> #lib::IsCopy::copy(#value));
    Some(quote!(#[inline] fn __copy_context<#params>(#value: &#ty) -> #ty { #body }))
}

/// With the alias's span, so that a missing impl is reported there, and once.
fn erase_function(cx: &Expansion<'_>) -> Option<TokenStream> {
    let Expansion { lib, lints, .. } = cx;
    let Generics {
        params,
        bounds,
        resume_type,
        ..
    } = &cx.generics;
    let lane = cx.fresh("_L");
    let handle = cx.generics.handle_type(&quote!(#lane))?;
    let name = cx.fresh(ERASE);
    let at = cx.matrix.resume.as_ref()?.header.name.generated_span();
    let value = Ident::new(&cx.value.to_string(), at);
    let body = quote_spanned!(at=> #lib::erase_lane(#value));
    Some(quote! {
        #[doc(hidden)] #lints #[inline(always)]
        fn #name<#params #lane>(#value: #handle) -> #resume_type where #bounds { #body }
    })
}

fn narrow_name(column: usize) -> Ident {
    format_ident!("__narrow_{column}")
}

fn shared_name(column: usize) -> Ident {
    format_ident!("__shared_{column}")
}

fn cell_name(row: usize, column: usize) -> Ident {
    format_ident!("__cell_{row}_{column}")
}

fn max_depth_name(row: usize) -> Ident {
    format_ident!("__max_depth_{row}")
}

/// The capability's `narrow`, or what stands in for one.
pub(super) fn narrow(cx: &Expansion<'_>, column: usize) -> TokenStream {
    let lib = &cx.lib;
    let slots_type = &cx.generics.slots_type;
    let name = narrow_name(column);
    if cx.matrix.slots.list[column].options.narrow.is_some() {
        quote!(<#slots_type>::#name())
    } else {
        quote!(#lib::take_asked)
    }
}

/// The function that erases the lane of a handle for `lane`.
pub(super) fn erase(cx: &Expansion<'_>, lane: &TokenStream) -> TokenStream {
    let name = cx.fresh(ERASE);
    let args = cx.generics.args_without_lifetimes();
    quote!(#name::<#args #lane>)
}

/// What the lane's own expression gives a cell, in the type that the draft has for it.
pub(super) fn cell(cx: &Expansion<'_>, row: usize, column: usize) -> Option<TokenStream> {
    let lib = &cx.lib;
    let posture = cx.matrix.posture(row, column)?;
    let value = call(cx, &cell_name(row, column), posture.expression()?);
    Some(match (posture, cx.matrix.slots.list[column].kind) {
        (Posture::Fixed { .. }, Kind::Flag) => quote!(true),
        (Posture::Fixed { .. }, Kind::Slot | Kind::Value) => quote!(#lib::Some(#value)),
        _ => value,
    })
}

/// What a shared field's expression gives, in the type that the draft has for it.
pub(super) fn shared(cx: &Expansion<'_>, column: usize) -> Option<TokenStream> {
    let lib = &cx.lib;
    let capability = &cx.matrix.slots.list[column];
    let value = call(
        cx,
        &shared_name(column),
        capability.options.shared_value.as_ref()?,
    );
    Some(match capability.kind {
        Kind::Value => quote!(#lib::Some(#value)),
        Kind::Slot | Kind::Flag => value,
    })
}

/// The most that the lane's depth may be.
pub(super) fn max_depth(cx: &Expansion<'_>, row: usize) -> TokenStream {
    let lane = &cx.matrix.lanes.list[row];
    if let Some(expression) = lane.computed_max_depth() {
        return call(cx, &max_depth_name(row), expression);
    }
    let most = lane.literal_max_depth().unwrap_or(u32::MAX);
    quote!(#most)
}
