//! A type for each lane and each capability. Errors print these types' names.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Context, docs, witnesses};

pub(super) fn expand(cx: &Context<'_>) -> TokenStream {
    let Context {
        matrix,
        vis,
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
    let rows = matrix.lanes.list.iter().enumerate();
    let types = rows
        .filter(|(_, it)| it.retired.is_none())
        .map(|(row, lane)| {
            let Context {
                lib, lints, table, ..
            } = cx;
            let name = lane.name.generated();
            let authority = quote::format_ident!(
                "{}",
                lane.resume.as_ref().map_or("Own", |it| it.authority.name())
            );
            quote! {
                #lints
                impl #lib::LaneType for #lanes_module::#name {
                    type Authority = #lib::#authority;
                    const ROW: &'static #lib::Lane = &#table.lanes[#row];
                }
            }
        });
    let capabilities = matrix.slots.fields().chain(witnesses::extra_names(cx));
    quote! {
        /// One type for each lane, to start its builder from.
        #vis mod #lanes_module { #(#lanes)* }
        #(#types)*

        /// The names that errors call the capabilities by.
        // Only rustdoc hides it: rustc prints the whole path of another crate's hidden type.
        #[cfg_attr(doc, doc(hidden))]
        pub mod #capability_module { #(#[doc = "A name."] pub enum #capabilities {})* }
    }
}
