//! The builder's setters: two for each capability, and two for each resume authority.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::{Context, docs, generics, state::State};
use crate::model::{Authority, Lints, Posture, SlotFault};
use crate::tokens;

/// The impl block for the setters of one tuple of states.
pub(super) struct Group<'a> {
    cx: &'a Context<'a>,
    state: &'a State,
    index: usize,
    /// The builder's type up to this tuple, and after it.
    before: TokenStream,
    after: TokenStream,
    value: Ident,
}

/// What a setter and its `maybe_` twin have in common.
struct Setter<'a> {
    cell: usize,
    lints: &'a Lints,
    docs: String,
}

impl<'a> Group<'a> {
    pub(super) fn new(cx: &'a Context<'a>, state: &'a State, index: usize) -> Self {
        let (builder, args, lane) = (&cx.builder, &cx.generics.args, &state.lane);
        let before = state.groups[..index].iter().map(|(name, _)| name);
        let after = state.groups[index + 1..].iter().map(|(name, _)| name);
        Self {
            cx,
            state,
            index,
            before: quote!(#builder<#args #lane, #(#before,)*),
            after: quote!(#(, #after)*>),
            value: cx.fresh("value"),
        }
    }

    pub(super) fn expand(&self) -> TokenStream {
        let Self {
            cx, state, index, ..
        } = self;
        let (lints, lane) = (&cx.lints, &state.lane);
        let generics::Generics { params, bounds, .. } = &cx.generics;
        let range = state.groups[*index].1.clone();
        let cells = &state.cells[range.clone()];
        let others = state
            .groups
            .iter()
            .filter(|(_, it)| *it != range)
            .map(|(name, _)| name);
        let this = self.builder(None);
        let last = state.cells.len() - 1;
        let setters = range.clone().map(|cell| {
            if cell == last {
                self.resume()
            } else {
                self.capability(cell)
            }
        });
        quote! {
            #lints
            impl<#params #lane, #(#others,)* #(#cells),*> #this where #bounds { #(#setters)* }
        }
    }

    /// The builder's type, with the cell `done` set.
    fn builder(&self, done: Option<usize>) -> TokenStream {
        let Self {
            cx,
            state,
            before,
            after,
            ..
        } = self;
        let lib = &cx.lib;
        let range = state.groups[self.index].1.clone();
        let Some(done) = done else {
            let cells = &state.cells[range];
            return quote!(#before (#(#cells,)*) #after);
        };
        let (left, right) = (
            &state.cells[range.start..done],
            &state.cells[done + 1..range.end],
        );
        quote!(#before (#(#left,)* #lib::Done, #(#right,)*) #after)
    }

    /// Returns a function that writes a setter from its name, parameter, bound and statement.
    fn writer(
        &self,
        setter: Setter<'_>,
    ) -> impl Fn(&Ident, TokenStream, TokenStream, TokenStream) -> TokenStream {
        let Context {
            lib,
            builder,
            private,
            ..
        } = self.cx;
        let Setter {
            cell,
            lints: Lints {
                deprecated,
                allowed,
            },
            docs,
        } = setter;
        let next = self.builder(Some(cell));
        let head = quote!(#[doc = #docs] #deprecated #allowed #[inline] pub fn);
        let middle = quote!(-> #next where #private::Key:);
        let tail = quote!(#builder(self.0, #lib::PhantomData));
        move |name, parameter, bound, statement| {
            let body = self.cx.body(quote!(#statement; #tail));
            quote!(#head #name(mut self, #parameter) #middle #bound { #body })
        }
    }

    fn capability(&self, column: usize) -> TokenStream {
        let Self { cx, value, .. } = self;
        let Context {
            matrix,
            lib,
            capability_module,
            ..
        } = cx;
        let capability = &matrix.slots.list[column];
        if capability.fault == Some(SlotFault::SetterClash) {
            return TokenStream::new();
        }
        let (name, lane) = (capability.name.generated(), &self.state.lane);
        let ty = tokens::replace_self(capability.ty.clone(), &cx.generics.slots_type);
        let cell = &self.state.cells[column];
        let keys = quote!(<#cell, #capability_module::#name, #lane>);
        let mut rows = 0..matrix.lanes.list.len();
        let narrowed =
            rows.any(|row| matches!(matrix.posture(row, column), Some(Posture::Narrowed(_))));
        let store = |option: TokenStream| {
            if narrowed {
                quote!(self.0.capabilities.#name = #lib::Draft::admit(&self.0, #column, #option))
            } else {
                quote!(self.0.capabilities.#name = #option)
            }
        };
        let write = self.writer(Setter {
            cell: column,
            lints: &capability.lints,
            docs: docs::setter(cx, column),
        });
        let maybe = capability.name.prefixed("maybe_");
        TokenStream::from_iter([
            write(
                &name,
                quote!(#value: #ty),
                quote!(#lib::Set #keys),
                store(quote!(#lib::Some(#value))),
            ),
            write(
                &maybe,
                quote!(#value: #lib::Option<#ty>),
                quote!(#lib::SetMaybe #keys),
                store(quote!(#value)),
            ),
        ])
    }

    fn resume(&self) -> TokenStream {
        let authorities = self.cx.matrix.authorities();
        authorities
            .into_iter()
            .map(|authority| self.handle(authority))
            .collect()
    }

    fn handle(&self, authority: Authority) -> TokenStream {
        let Self {
            cx, state, value, ..
        } = self;
        let Context { matrix, lib, .. } = cx;
        let (resume_type, lane, no_lints) =
            (&cx.generics.resume_type, &state.lane, Lints::default());
        let mut handles = matrix.resume.iter().flat_map(|it| &it.handles);
        let handle = handles.find(|it| it.authority == authority);
        let span = handle.map_or_else(Span::call_site, |it| it.variant.generated_span());
        let variant = Ident::new(authority.name(), span);
        let make = quote!(<#resume_type>::#variant);
        let (parameter, plain, option, maybe) = match handle.and_then(|it| it.payload.clone()) {
            Some(ty) => {
                let ty = tokens::replace_self(ty, resume_type);
                let mapped = quote!(#lib::Option::map(#value, #make));
                (
                    quote!(#value: #ty),
                    quote!(#make(#value)),
                    quote!(#lib::Option<#ty>),
                    mapped,
                )
            }
            None => (
                TokenStream::new(),
                make.clone(),
                quote!(#lib::bool),
                quote!(#value.then_some(#make)),
            ),
        };
        let cell = state.cells.last();
        let bound = |how| quote!(#lib::Resume<#cell, #lib::#variant, #lib::#how, #lane>);
        let write = self.writer(Setter {
            cell: state.cells.len() - 1,
            lints: handle.map_or(&no_lints, |it| &it.lints),
            docs: docs::resume_setter(cx, authority),
        });
        let name = Ident::new(authority.setter(), span);
        TokenStream::from_iter([
            write(
                &name,
                parameter,
                bound(quote!(Bound)),
                quote!(self.0.resume = #lib::Some(#plain)),
            ),
            write(
                &format_ident!("maybe_{name}"),
                quote!(#value: #option),
                bound(quote!(Conditional)),
                quote!(self.0.resume = #maybe),
            ),
        ])
    }
}
