//! The shape of a builder's state: a type for each cell and one for the resume handle.
//!
//! The states are grouped into about √n tuples of √n. A setter spells out only its own tuple, so
//! its signature, and each call of it, costs √n and not n.
//!
//! A value's state holds the value, so those have tuples of their own, which the builder stores.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::Context;
use crate::model::Kind;

pub(super) struct State {
    /// The type parameter for the lane.
    pub(super) lane: Ident,
    /// A type parameter for each cell, and last the resume handle's.
    pub(super) cells: Vec<Ident>,
    /// The tuples, with those of the values last.
    pub(super) groups: Vec<Group>,
    /// The index of the first tuple of values.
    pub(super) first_stored: usize,
}

pub(super) struct Group {
    pub(super) name: Ident,
    pub(super) cells: Vec<usize>,
}

impl State {
    pub(super) fn new(cx: &Context<'_>) -> Self {
        let list = &cx.matrix.slots.list;
        let count = list.len() + 1;
        let size = (count - 1).isqrt() + 1;
        let is_value = |&cell: &usize| list.get(cell).is_some_and(|it| it.kind == Kind::Value);
        let (values, others): (Vec<_>, Vec<_>) = (0..count).partition(is_value);
        let group = |(index, cells): (usize, &[usize])| Group {
            name: cx.fresh(&format!("_G{index}")),
            cells: cells.to_vec(),
        };
        let chunks = others.chunks(size).chain(values.chunks(size));
        Self {
            lane: cx.fresh("_L"),
            cells: (0..count)
                .map(|index| cx.fresh(&format!("_S{index}")))
                .collect(),
            groups: chunks.enumerate().map(group).collect(),
            first_stored: others.len().div_ceil(size),
        }
    }

    pub(super) fn stored(&self) -> &[Group] {
        &self.groups[self.first_stored..]
    }

    /// The builder's type on `lane`, with a state for each cell.
    pub(super) fn builder(
        &self,
        cx: &Context<'_>,
        lane: &dyn ToTokens,
        states: &[impl ToTokens],
    ) -> TokenStream {
        let (builder, args) = (&cx.builder, &cx.generics.args);
        let tuples = self.groups.iter().map(|group| {
            let states = group.cells.iter().map(|&cell| &states[cell]);
            quote!((#(#states,)*))
        });
        quote!(#builder<#args #lane, #(#tuples),*>)
    }

    /// A new builder around `draft`. `value` gives the stored state for a value's column.
    pub(super) fn start(
        &self,
        cx: &Context<'_>,
        draft: &dyn ToTokens,
        value: &dyn Fn(usize) -> TokenStream,
    ) -> TokenStream {
        let tuples = self.stored().iter().map(|group| {
            let states = group.cells.iter().map(|&column| value(column));
            quote!((#(#states,)*))
        });
        self.literal(cx, draft, &quote!((#(#tuples,)*)))
    }

    /// A builder in whatever state is expected.
    pub(super) fn literal(
        &self,
        cx: &Context<'_>,
        draft: &dyn ToTokens,
        values: &dyn ToTokens,
    ) -> TokenStream {
        let builder = &cx.builder;
        if self.stored().is_empty() {
            quote!(#builder { draft: #draft, state: [] })
        } else {
            quote!(#builder { draft: #draft, state: [], values: #values })
        }
    }

    /// Where a builder, as `self`, stores each value's state, with the value's column.
    pub(super) fn places(&self) -> impl Iterator<Item = (usize, TokenStream)> {
        self.stored().iter().enumerate().flat_map(|(outer, group)| {
            group.cells.iter().enumerate().map(move |(inner, &column)| {
                let (outer, inner) = (syn::Index::from(outer), syn::Index::from(inner));
                (column, quote!(self.values.#outer.#inner))
            })
        })
    }
}
