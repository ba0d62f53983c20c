//! What is emitted when there is no matrix to expand.
//!
//! A declaration that has its struct and its enum never comes here: it is expanded with its faulty
//! parts excused, so that its builders survive.

use proc_macro2::TokenStream;
use quote::quote;

use crate::{errors::Errors, parse::Module};

/// For an item that is no inline module.
pub(crate) fn unchanged(item: &TokenStream, errors: Errors) -> TokenStream {
    let errors = errors.into_tokens();
    quote!(#errors #item)
}

/// The author's own items, without our attributes.
pub(crate) fn without_matrix(module: Module, errors: Errors) -> TokenStream {
    module.into_tokens(&errors.into_tokens())
}
