//! `Fixture` and `fixture`: for tests, a builder that takes anything and whose type never changes.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::generics::{self, Generics};
use super::setters::{self, Call};
use super::{Expansion, draft::Draft, expressions};
use crate::expression::Expression;
use crate::generated::Generated;
use crate::model::Kind;

pub(super) fn expand(cx: &Expansion<'_>, draft: &Draft) -> TokenStream {
    let Expansion {
        lints,
        vis,
        lane_type,
        ..
    } = cx;
    let Generics {
        params,
        args,
        bounds,
        ..
    } = &cx.generics;
    let name = cx.fresh("Fixture");
    let function = cx.public(Generated::Fixture);
    let assembly = cx.public(Generated::Assembly);
    let lane = cx.fresh("lane");
    let draft_type = draft.ty(cx, &quote!(()));
    let start = cx.body(start(cx, draft, &name, &lane));
    let setters = setters(cx, draft);
    let build = cx.body(build(cx, draft));
    let with_defaults = generics::for_alias(cx.generics.merged.iter());
    let other_cfg = &cx.settings.fixtures;
    let gate = quote!(#[cfg(any(test, #other_cfg))]);
    quote! {
        /// For tests: a builder that takes anything, and whose type no setter changes.
        #gate #lints #[must_use = "a fixture does nothing until `build()`"]
        #vis struct #name<#with_defaults> where #bounds { #[doc(hidden)] draft: #draft_type }

        #gate #lints
        impl<#params> #name<#args> where #bounds {
            #setters

            /// Seals what was set. It panics, with their names, if any values are unset.
            #[must_use] #[track_caller]
            pub fn build(self) -> self::#assembly<#args> { #build }
        }

        /// For tests: starts with only what the declaration can give without a context or a parent.
        #gate #lints
        #vis fn #function<#params>(#lane: #lane_type) -> #name<#args> where #bounds { #start }
    }
}

/// Whether a fixture can evaluate it, having neither a context nor a parent.
fn stands_alone(expression: &Expression) -> bool {
    expression.context.is_none() && expression.parent.is_none()
}

/// The body of `fixture`.
fn start(cx: &Expansion<'_>, draft: &Draft, name: &Ident, lane: &Ident) -> TokenStream {
    let local = &cx.draft;
    let store = |column: usize, value: Option<TokenStream>| {
        let cell = &draft.cells[column];
        quote!(#local.#cell = #value;)
    };
    let mut statements = TokenStream::new();
    for (column, capability) in cx.matrix.slots.list.iter().enumerate() {
        if capability
            .options
            .shared_value
            .as_ref()
            .is_some_and(stands_alone)
        {
            statements.extend(store(column, expressions::shared(cx, column)));
        }
    }
    let mut arms = TokenStream::new();
    for (row, lane) in cx.matrix.lanes.live() {
        if !lane.expressions().any(stands_alone) {
            continue;
        }
        let mut stores = TokenStream::new();
        for (column, _, posture) in cx.matrix.row(row) {
            if posture.expression().is_some_and(stands_alone) {
                stores.extend(store(column, expressions::cell(cx, row, column)));
            }
        }
        let pattern = cx.pattern(lane);
        arms.extend(quote!(#pattern => { #stores }));
    }
    if !arms.is_empty() {
        statements.extend(quote!(match #lane { #arms _ => {} }));
    }
    let empty = draft.empty(cx, lane, &quote!(0));
    quote!(let mut #local = #empty; #statements #name { draft: #local })
}

fn setters(cx: &Expansion<'_>, draft: &Draft) -> TokenStream {
    let setter = |attributes: &TokenStream, generics: &Option<Ident>, field: &Ident, call: Call| {
        let Call {
            name,
            parameter,
            given,
        } = call;
        let body = cx.body(quote!(self.draft.#field = #given; self));
        quote! {
            /// Sets this, whatever the lane declares.
            #attributes pub fn #name<#generics>(mut self, #parameter) -> Self { #body }
        }
    };
    let mut functions = TokenStream::new();
    for (capability, cell) in cx.matrix.slots.list.iter().zip(&draft.cells) {
        if capability.has_setters {
            let attributes = capability.lints.attributes();
            let calls = setters::calls(cx, capability);
            functions.extend(calls.map(|call| setter(&attributes, &None, cell, call)));
        }
    }
    let lane = cx.fresh("_L");
    // A fixture has no lane in its type, so a resume setter takes the handle of any.
    let generics = cx.generics.has_lane_parameter().then(|| lane.clone());
    let resume = format_ident!("resume");
    for authority in cx.matrix.authorities() {
        let lints = cx.handle(authority).map(|handle| handle.lints.attributes());
        let attributes = lints.unwrap_or_default();
        let calls = setters::handle_calls(cx, authority, &quote!(#lane));
        functions.extend(calls.map(|call| setter(&attributes, &generics, &resume, call)));
    }
    functions
}

/// The body of `Fixture::build`.
fn build(cx: &Expansion<'_>, draft: &Draft) -> TokenStream {
    let lib = &cx.lib;
    let mut values = TokenStream::new();
    for (capability, cell) in cx.matrix.slots.list.iter().zip(&draft.cells) {
        if capability.kind == Kind::Value {
            let name = capability.name.as_str();
            values.extend(quote!((#name, #lib::Option::is_some(&self.draft.#cell)),));
        }
    }
    let finished = draft.finished();
    quote!(#lib::require_values(&[#values]); #finished)
}
