//! The shape of a builder's state: a type for each cell and one for the resume handle.
//!
//! The states are grouped into about √n tuples of √n. A setter spells out only its own tuple, so
//! its signature, and each call of it, costs √n and not n.

use std::borrow::Borrow;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Expansion, draft::Draft};
use crate::tokens;

pub(super) struct State {
    pub(super) draft: Draft,
    /// The type parameter for the lane.
    pub(super) lane: Ident,
    /// A type parameter for each cell, and last the resume handle's.
    pub(super) cells: Vec<Ident>,
    /// The same as text, and in their tuples. Each lane repeats them.
    pub(super) cell_names: Vec<String>,
    pub(super) grouped_cells: TokenStream,
    /// A type parameter for each tuple.
    pub(super) groups: Vec<Ident>,
    pub(super) group_size: usize,
    /// The builder's fields for the lane and the tuples. One field for all would be one more type,
    /// with a long name, in the debug information of each state.
    pub(super) fields: Vec<Ident>,
}

impl State {
    pub(super) fn new(cx: &Expansion<'_>) -> Self {
        // The resume handle has a state too.
        let count = cx.matrix.slots.list.len() + 1;
        // The square root, rounded up.
        let group_size = (count - 1).isqrt() + 1;
        let groups = count.div_ceil(group_size);
        let numbered = |start: &str, count| {
            let names = (0..count).map(|index| cx.fresh(&format!("{start}{index}")));
            names.collect()
        };
        let cells: Vec<Ident> = numbered("_S", count);
        let tuples = cells.chunks(group_size).map(|group| quote!((#(#group,)*),));
        Self {
            draft: Draft::new(cx),
            lane: cx.fresh("_L"),
            cell_names: cells.iter().map(Ident::to_string).collect(),
            grouped_cells: tuples.collect(),
            cells,
            groups: numbered("_G", groups),
            group_size,
            fields: (0..=groups)
                .map(|index| format_ident!("state{index}"))
                .collect(),
        }
    }

    /// The builder's type, given its own arguments before the states, and a state for each cell.
    pub(super) fn builder(
        &self,
        cx: &Expansion<'_>,
        first: &str,
        states: &[impl Borrow<str>],
    ) -> TokenStream {
        let builder = &cx.builder;
        let args = &cx.generics.args;
        let mut text = first.to_owned();
        for group in states.chunks(self.group_size) {
            text.extend([", (", &group.join(", "), ",)"]);
        }
        let own = tokens::from_text(&text);
        quote!(#builder<#args #own>)
    }

    /// A builder around `draft`, in whatever state is expected.
    pub(super) fn literal(&self, cx: &Expansion<'_>, draft: &dyn ToTokens) -> TokenStream {
        let builder = &cx.builder;
        let fields = &self.fields;
        quote!(#builder { draft: #draft, #(#fields: []),* })
    }
}
