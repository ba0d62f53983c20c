//! The shape of a builder's state: a type for each cell and one for the resume handle.
//!
//! The states are grouped into about √n tuples of √n. A setter spells out only its own tuple, so
//! its signature, and each call of it, costs √n and not n.

use std::ops::Range;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::Context;

pub(super) struct State {
    /// The type parameter for the lane.
    pub(super) lane: Ident,
    /// A type parameter for each cell, and last the resume handle's.
    pub(super) cells: Vec<Ident>,
    /// A type parameter for each tuple, with the cells in it.
    pub(super) groups: Vec<(Ident, Range<usize>)>,
}

impl State {
    pub(super) fn new(cx: &Context<'_>) -> Self {
        let count = cx.matrix.slots.list.len() + 1;
        let size = (count - 1).isqrt() + 1;
        let group = |(index, start)| {
            (
                cx.fresh(&format!("_G{index}")),
                start..count.min(start + size),
            )
        };
        Self {
            lane: cx.fresh("_L"),
            cells: (0..count)
                .map(|index| cx.fresh(&format!("_S{index}")))
                .collect(),
            groups: (0..count).step_by(size).enumerate().map(group).collect(),
        }
    }

    /// The builder's type on `lane`, with a state for each cell.
    pub(super) fn builder(
        &self,
        cx: &Context<'_>,
        lane: &dyn ToTokens,
        states: &[impl ToTokens],
    ) -> TokenStream {
        let (builder, args) = (&cx.builder, &cx.generics.args);
        let tuples = self.groups.iter().map(|(_, cells)| {
            let states = &states[cells.clone()];
            quote!((#(#states,)*))
        });
        quote!(#builder<#args #lane, #(#tuples),*>)
    }
}
