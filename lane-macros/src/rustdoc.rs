//! Gives rustdoc a pass of its own, in which it is shown a builder without the plumbing.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Path;

/// The option of `#[lane_matrix]` that marks the pass for rustdoc.
pub(crate) const DOCUMENTING: &str = "__documenting";

/// Gives the compiler `expansion`, and rustdoc the module again, for a pass of its own.
pub(crate) fn split_off(
    expansion: &TokenStream,
    krate: &Path,
    options: &TokenStream,
    module: &TokenStream,
) -> TokenStream {
    let documenting = quote::format_ident!("{DOCUMENTING}");
    quote! {
        #[cfg(not(doc))] #expansion
        #[cfg(doc)] #krate::__private::items! { #[#krate::lane_matrix(#documenting, #options)] #module }
    }
}
