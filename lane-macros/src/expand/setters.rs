//! What the builder's setters are: two for each capability, and two for each resume authority.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Context, docs, expressions, state::State};
use crate::model::{Authority, Capability, Effect, Kind, Lints, Payload, ResumeItem, SlotFault};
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
    pub(super) store: Store,
}

/// How a setter puts its parameter in the draft.
pub(super) enum Store {
    /// Every lane refuses the call, or the declaration has an error, so it needs no body to compile.
    Nothing,
    /// The fields that lead to the cell, and what they get. Nothing is dropped, so it cannot unwind.
    Assign(TokenStream, TokenStream),
    /// Statements on the local `draft`.
    Call(TokenStream),
}

impl Store {
    /// With nothing to drop, an assignment is as good as `fill` and less to compile.
    pub(super) fn new(
        cx: &Context<'_>,
        is_copy: bool,
        path: TokenStream,
        value: TokenStream,
    ) -> Self {
        let (lib, draft) = (&cx.lib, &cx.draft);
        if is_copy {
            Self::Assign(path, value)
        } else {
            Self::Call(quote!(#lib::fill(&mut #draft.#path, #value);))
        }
    }

    /// The same on the local `draft`.
    pub(super) fn into_statements(self, cx: &Context<'_>) -> TokenStream {
        let draft = &cx.draft;
        match self {
            Self::Nothing => TokenStream::new(),
            Self::Assign(path, value) => quote!(#draft.#path = #value;),
            Self::Call(statements) => statements,
        }
    }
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
    for refused in setters
        .iter_mut()
        .filter(|it| cx.faulty || it.docs.is_none())
    {
        refused.store = Store::Nothing;
    }
    setters
}

/// How the plain setter or the `maybe_` one is called.
pub(super) struct Call {
    pub(super) name: Ident,
    pub(super) parameter: TokenStream,
    /// What the site gave, in the type that the draft has for it.
    pub(super) given: TokenStream,
}

pub(super) fn calls(cx: &Context<'_>, capability: &Capability) -> [Call; 2] {
    let (lib, value, ty) = (&cx.lib, &cx.value, cx.payload_type(capability));
    let (parameter, given, maybe) = match capability.kind {
        Kind::Slot | Kind::Value => (
            quote!(#value: #ty),
            quote!(#lib::Some(#value)),
            quote!(#lib::Option<#ty>),
        ),
        Kind::Flag => (TokenStream::new(), quote!(true), ty),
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
    let merges = cx.merging[column].any();
    let merges = merges.then(|| quote!(, #cell: #lib::State));
    let setter = |call: Call, docs, allows| {
        let allows = Ident::new(allows, at);
        Setter {
            name: call.name,
            docs,
            lints: Some(&capability.lints),
            generics: TokenStream::new(),
            parameter: call.parameter,
            bound: quote_spanned!(at=> #private::Declaration: #here::#allows<#cell, #names::#name, #lane> #merges),
            store: set(cx, state, column, call.given),
        }
    };
    let ([plain, maybe], (plain_docs, maybe_docs)) =
        (calls(cx, capability), docs::setters(cx, column));
    let allows_maybe = match capability.kind {
        Kind::Value => "AllowsMaybeValueSetter",
        Kind::Slot | Kind::Flag => "AllowsMaybeSetter",
    };
    [
        setter(plain, Some(plain_docs), "AllowsSetter"),
        setter(maybe, maybe_docs, allows_maybe),
    ]
}

/// Stores `given`, merged with the parent's if the cell's state says so.
fn set(cx: &Context<'_>, state: &State, column: usize, given: TokenStream) -> Store {
    let (lib, draft, capability) = (&cx.lib, &cx.draft, &cx.matrix.slots.list[column]);
    let (cell, path) = (&state.cells[column], state.draft.cell(column));
    if !cx.merging[column].any() {
        return Store::new(cx, capability.payload.is_copy, path, given);
    }
    let (parent, asked, narrow) = (
        cx.fresh("parent"),
        cx.fresh("asked"),
        expressions::narrow(cx, column),
    );
    let is_power = capability.options.effect == Some(Effect::Power);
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
    Store::Call(quote!(#lacks #lib::merge::<#cell, _>(&mut #draft.#path, #given, #narrowed);))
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
    let (lib, private) = (&cx.lib, &cx.private);
    let (cell, lane) = (state.cells.last(), &state.lane);
    let is_copy = cx.matrix.resume.as_ref().is_none_or(ResumeItem::is_copy);
    let path = state.draft.cell(cx.matrix.slots.list.len());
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
        store: Store::new(cx, is_copy, path.clone(), call.given),
    };
    let [plain, maybe] = handle_calls(cx, authority, &quote!(#lane));
    let (plain_docs, maybe_docs) = docs::resume_setters(cx, authority);
    let mut plain = setter(plain, Some(plain_docs), quote!(Bound));
    // Taken as any type, another lane's handle gets our error and not "mismatched types".
    if let (Some(own), Store::Call(store)) =
        (cx.generics.handle_type(&quote!(#lane)), &mut plain.store)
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
            quote!(#[doc = #docs] #[inline(always)])
        } else {
            quote!(#[doc(hidden)])
        };
        attributes.extend(self.lints.map(Lints::attributes));
        attributes
    }
}
