//! A type for each lane and each capability. Errors print these types' names.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Context, docs, witnesses};
use crate::{model::Authority, tokens};

pub(super) fn expand(cx: &Context<'_>) -> TokenStream {
    let Context {
        matrix,
        lib,
        lints,
        vis,
        table,
        private,
        lanes_module,
        capability_module,
        ..
    } = cx;
    let lanes = matrix.lanes.list.iter().enumerate().map(|(row, lane)| {
        let (name, docs, deprecated) = (
            lane.name.generated(),
            docs::lane(cx, row),
            &lane.lints.deprecated,
        );
        quote!(#[doc = #docs] #deprecated pub struct #name {})
    });
    let start = format!("{lints} impl {lib}::LiveLane for {lanes_module}");
    let impls = matrix.lanes.live().map(|(row, lane)| {
        let authority = lane
            .resume
            .as_ref()
            .map_or(Authority::Own, |it| it.authority);
        let (name, authority) = (lane.name.generated(), authority.name());
        let (lib, high, low) = (&cx.lib_name, row / 16, row % 16);
        format!(
            "{start}::{name} {{
                type Row = ({private}::Declaration, {lib}::{authority}, {lib}::N{high}, {lib}::N{low});
            }}"
        )
    });
    let impls = tokens::from_text(&impls.collect::<String>());
    let capabilities = matrix.slots.fields().chain(witnesses::extra_names(cx));
    quote! {
        /// One type for each lane, to start its builder from.
        #vis mod #lanes_module { #(#lanes)* }
        #impls
        #lints impl #lib::Declares for #private::Declaration { const MATRIX: &'static #lib::Matrix = &#table; }

        /// The names that errors call the capabilities by.
        // Only rustdoc hides it: rustc prints the whole path of another crate's hidden type.
        #[cfg_attr(doc, doc(hidden))]
        pub mod #capability_module { #(#[doc = "A name."] pub enum #capabilities {})* }
    }
}
