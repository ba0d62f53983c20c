//! A type for each lane, and one for each capability.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::{Expansion, docs, witnesses};
use crate::model::Authority;

pub(super) fn expand(cx: &Expansion<'_>) -> TokenStream {
    let Expansion {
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
    let mut lanes = TokenStream::new();
    if docs::has_links(cx) {
        lanes.extend(quote!(
            use super::*;
        ));
    }
    for (lane, docs) in matrix.lanes.list.iter().zip(docs::lanes(cx)) {
        let name = lane.name.generated();
        let deprecated = &lane.lints.deprecated;
        lanes.extend(quote!(#docs #deprecated pub struct #name {}));
    }
    let mut impls = TokenStream::new();
    for (row, lane) in matrix.lanes.live() {
        let marker = cx.lane_marker(lane);
        // After an error any authority will do.
        let authority = lane
            .resume
            .as_ref()
            .map_or(Authority::Own, |resume| resume.authority);
        let authority = Ident::new(authority.name(), Span::call_site());
        // The row's index as two hexadecimal digits. `private/row.rs` says why it is a type.
        let high = format_ident!("N{}", row / 16);
        let low = format_ident!("N{}", row % 16);
        impls.extend(quote! {
            #lints impl #lib::LiveLane for #marker {
                type Row = (#private::Declaration, #lib::#authority, #lib::#high, #lib::#low);
            }
        });
    }
    let capabilities = matrix.slots.fields().chain(witnesses::extra_names(cx));
    quote! {
        /// One type for each lane, to start its builder from.
        #vis mod #lanes_module { #lanes }
        #impls
        #lints impl #lib::Declares for #private::Declaration { const MATRIX: &'static #lib::Matrix = &#table; }

        /// The names that errors call the capabilities by.
        // Only rustdoc hides it: rustc prints the whole path of another crate's hidden type.
        #[cfg_attr(doc, doc(hidden))]
        pub mod #capability_module { #(#[doc = "A name."] pub enum #capabilities {})* }
    }
}
