//! What the builder's setters are: two for each capability, and two for each resume authority.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Context, docs, expressions, state::State};
use crate::model::{self, Authority, Capability, Kind, Lints, Payload, SlotFault};
use crate::tokens;

pub(super) struct Setter<'a> {
    pub(super) name: Ident,
    /// `None` for a `maybe_` setter that is there only to be refused.
    pub(super) docs: Option<String>,
    pub(super) lints: Option<&'a Lints>,
    pub(super) generics: TokenStream,
    pub(super) parameter: TokenStream,
    /// The predicates that say whether the cell's state allows the call.
    pub(super) bound: TokenStream,
    pub(super) effect: Effect,
}

pub(super) enum Effect {
    /// A statement that stores the parameter in `draft`.
    OnDraft(TokenStream),
    /// Every lane refuses the call, so it needs no body to compile.
    None,
    /// An expression for what a value's state holds next.
    NewValue(TokenStream),
}

/// The setters of one cell. The last cell is the resume handle.
pub(super) fn of_cell<'a>(cx: &Context<'a>, state: &State, cell: usize) -> Vec<Setter<'a>> {
    let mut setters: Vec<_> = match cx.matrix.slots.list.get(cell) {
        Some(capability) if capability.fault == Some(SlotFault::SetterClash) => Vec::new(),
        Some(_) => capability(cx, state, cell).into(),
        None => {
            let authorities = cx.matrix.authorities().into_iter();
            authorities.flat_map(|it| handle(cx, state, it)).collect()
        }
    };
    for refused in setters.iter_mut().filter(|it| it.docs.is_none()) {
        refused.effect = Effect::None;
    }
    setters
}

/// With nothing to drop, an assignment is as good as `fill` and less to compile.
pub(super) fn store(
    cx: &Context<'_>,
    is_copy: bool,
    place: &TokenStream,
    option: &TokenStream,
) -> TokenStream {
    let lib = &cx.lib;
    if is_copy {
        quote!(#place = #option;)
    } else {
        quote!(#lib::fill(&mut #place, #option);)
    }
}

/// How the plain setter or the `maybe_` one is called.
pub(super) struct Call {
    pub(super) name: Ident,
    pub(super) parameter: TokenStream,
    /// What the site gave, in the type of the field that it is for.
    pub(super) given: TokenStream,
}

pub(super) fn calls(cx: &Context<'_>, capability: &Capability) -> [Call; 2] {
    let (lib, value, ty) = (&cx.lib, &cx.value, cx.payload_type(capability));
    let (parameter, given, maybe) = match capability.kind {
        Kind::Slot => (
            quote!(#value: #ty),
            quote!(#lib::Some(#value)),
            quote!(#lib::Option<#ty>),
        ),
        Kind::Flag => (TokenStream::new(), quote!(true), ty),
        Kind::Value => (
            quote!(#value: #ty),
            quote!(#value),
            quote!(#lib::Option<#ty>),
        ),
    };
    let plain = Call {
        name: capability.name.generated(),
        parameter,
        given,
    };
    let maybe = Call {
        name: capability.name.prefixed("maybe_"),
        parameter: quote!(#value: #maybe),
        given: quote!(#value),
    };
    [plain, maybe]
}

fn capability<'a>(cx: &Context<'a>, state: &State, column: usize) -> [Setter<'a>; 2] {
    let (lib, names, private) = (&cx.lib, &cx.capability_module, &cx.private);
    let capability = &cx.matrix.slots.list[column];
    let (name, cell, lane) = (
        capability.name.generated(),
        &state.cells[column],
        &state.lane,
    );
    // rustc's error quotes the bound and the setter's name, so it too stands at the field.
    let at = capability.name.span();
    let here = cx.lib_at(at);
    let setter = |call: Call, docs, [for_slot, for_value]: [&str; 2]| {
        let (bound, effect) = if capability.kind == Kind::Value {
            let (allows, ty) = (format_ident!("{for_value}"), cx.payload_type(capability));
            let allows = quote_spanned!(at=> #here::#allows<#cell, #ty, #names::#name, #lane>);
            let old = state
                .places()
                .find_map(|(it, place)| (it == column).then_some(place));
            let (given, narrow) = (&call.given, expressions::narrow(cx, column));
            let new = quote!(<#private::Declaration as #allows>::set(#old, #given, #narrow));
            (
                quote!(#private::Declaration: #allows),
                Effect::NewValue(new),
            )
        } else {
            let allows = Ident::new(for_slot, at);
            let merges = cx.merging[column]
                .any()
                .then(|| quote!(, #cell: #lib::State));
            (
                quote_spanned!(at=> #private::Declaration: #here::#allows<#cell, #names::#name, #lane> #merges),
                Effect::OnDraft(set_optional(cx, column, cell, &call.given)),
            )
        };
        Setter {
            name: call.name,
            docs,
            lints: Some(&capability.lints),
            generics: TokenStream::new(),
            parameter: call.parameter,
            bound,
            effect,
        }
    };
    let ([plain, maybe], (plain_docs, maybe_docs)) =
        (calls(cx, capability), docs::setters(cx, column));
    [
        setter(
            plain,
            Some(plain_docs),
            ["AllowsSetter", "AllowsValueSetter"],
        ),
        setter(
            maybe,
            maybe_docs,
            ["AllowsMaybeSetter", "AllowsMaybeValueSetter"],
        ),
    ]
}

/// Stores `given` in a slot or a flag whose cell is in the state `cell`.
fn set_optional(cx: &Context<'_>, column: usize, cell: &Ident, given: &TokenStream) -> TokenStream {
    let (lib, draft, capability) = (&cx.lib, &cx.draft, &cx.matrix.slots.list[column]);
    let name = capability.name.generated();
    let place = quote!(#draft.slots.#name);
    if !cx.merging[column].any() {
        return store(cx, capability.payload.is_copy, &place, given);
    }
    let (parent, asked, narrow) = (
        cx.fresh("parent"),
        cx.fresh("asked"),
        expressions::narrow(cx, column),
    );
    let is_power = capability.options.effect == Some(model::Effect::Power);
    let narrowed = match (capability.kind, is_power) {
        _ if cx.only_notes_parent(column) => {
            quote!(|_, #asked| #lib::ParentLacks::allow(#parent, #column, #asked))
        }
        (Kind::Flag, true) => quote!(|#parent, #asked| #parent && #asked),
        (Kind::Flag, false) => quote!(|#parent, #asked| #parent || #asked),
        (_, true) => quote!(|#parent, #asked| #lib::narrow_power(#parent, #asked, #narrow)),
        (_, false) => quote!(|#parent, #asked| #lib::narrow_restriction(#parent, #asked, #narrow)),
    };
    // Before edition 2021 the closure would capture all of the draft.
    let lacks = cx
        .only_notes_parent(column)
        .then(|| quote!(let #parent = &#draft.parent_lacks;));
    quote!(#lacks #lib::merge::<#cell, _>(&mut #place, #given, #narrowed);)
}

/// The setters for one authority. `lane` is whose handle they take, where the handle has a lane.
pub(super) fn handle_calls(
    cx: &Context<'_>,
    authority: Authority,
    lane: &TokenStream,
) -> [Call; 2] {
    let (lib, value, resume_type) = (&cx.lib, &cx.value, &cx.generics.resume_type);
    let handle = cx.handle(authority);
    let span = handle.map_or_else(Span::call_site, |it| it.variant.generated_span());
    let variant = Ident::new(authority.name(), span);
    let (make, ty) = match (
        cx.generics.handle_type(lane),
        handle.and_then(|it| it.payload.as_ref()),
    ) {
        (Some(ty), _) => (expressions::erase(cx, lane), Some(ty)),
        (None, payload) => (
            quote!(<#resume_type>::#variant),
            payload.map(|Payload { ty, .. }| tokens::replace_self(ty.clone(), resume_type)),
        ),
    };
    let name = Ident::new(authority.setter(), span);
    let maybe = format_ident!("maybe_{name}", span = span);
    let call = |name, parameter, given| Call {
        name,
        parameter,
        given,
    };
    match ty {
        Some(ty) => [
            call(name, quote!(#value: #ty), quote!(#lib::Some(#make(#value)))),
            call(
                maybe,
                quote!(#value: #lib::Option<#ty>),
                quote!(#lib::Option::map(#value, #make)),
            ),
        ],
        None => [
            call(name, TokenStream::new(), quote!(#lib::Some(#make))),
            call(
                maybe,
                quote!(#value: #lib::bool),
                quote!(#value.then_some(#make)),
            ),
        ],
    }
}

fn handle<'a>(cx: &Context<'a>, state: &State, authority: Authority) -> [Setter<'a>; 2] {
    let (lib, private, draft) = (&cx.lib, &cx.private, &cx.draft);
    let (cell, lane) = (state.cells.last(), &state.lane);
    let has_lane = cx.generics.has_lane_parameter();
    let handles = cx.matrix.resume.iter().flat_map(|it| &it.handles);
    let is_copy = !has_lane && handles.flat_map(|it| &it.payload).all(|it| it.is_copy);
    let variant = Ident::new(authority.name(), Span::call_site());
    let at = cx
        .handle(authority)
        .map_or_else(Span::call_site, |it| it.variant.span());
    let setter = |call: Call, docs, how: TokenStream| Setter {
        name: call.name,
        docs,
        lints: cx.handle(authority).map(|it| &it.lints),
        generics: TokenStream::new(),
        parameter: call.parameter,
        bound: {
            let here = cx.lib_at(at);
            quote_spanned!(at=> #private::Declaration: #here::AllowsResumeSetter<#cell, #lib::#variant, #lib::#how, #lane>)
        },
        effect: Effect::OnDraft(store(cx, is_copy, &quote!(#draft.resume), &call.given)),
    };
    let [plain, maybe] = handle_calls(cx, authority, &quote!(#lane));
    let (plain_docs, maybe_docs) = docs::resume_setters(cx, authority);
    let mut plain = setter(plain, Some(plain_docs), quote!(Bound));
    // Taken as any type, another lane's handle gets our error and not "mismatched types".
    if let (Some(own), Effect::OnDraft(store)) =
        (cx.generics.handle_type(&quote!(#lane)), &mut plain.effect)
    {
        let (value, given) = (&cx.value, cx.fresh("_H"));
        (plain.generics, plain.parameter) = (quote!(<#given>), quote!(#value: #given));
        plain
            .bound
            .extend(quote!(, #given: #lib::OwnHandle<#own, #lane>));
        *store = quote!(let #value = #lib::OwnHandle::<#own, #lane>::checked(#value); #store);
    }
    [plain, setter(maybe, maybe_docs, quote!(Conditional))]
}

impl Setter<'_> {
    pub(super) fn attributes(&self) -> TokenStream {
        let mut attributes = if let Some(docs) = &self.docs {
            quote!(#[doc = #docs])
        } else {
            quote!(#[doc(hidden)])
        };
        attributes.extend(self.lints.map(Lints::attributes));
        attributes
    }
}
