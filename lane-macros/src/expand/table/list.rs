//! The arguments from which the library makes one list: its entries, and their options.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

pub(super) struct List<'a> {
    pub(super) lib: &'a Ident,
    /// The library's enum of the ways in which an entry can differ from the plain case.
    option_type: Ident,
    pub(super) count: usize,
    entries: TokenStream,
    options: TokenStream,
}

impl<'a> List<'a> {
    pub(super) fn new(lib: &'a Ident, option_type: &str) -> Self {
        Self {
            lib,
            option_type: format_ident!("{option_type}"),
            count: 0,
            entries: TokenStream::new(),
            options: TokenStream::new(),
        }
    }

    /// Adds an entry, which ends in a comma.
    pub(super) fn push(&mut self, entry: TokenStream) {
        self.entries.extend(entry);
        self.count += 1;
    }

    /// Gives the last entry an option.
    pub(super) fn option(&mut self, variant: &TokenStream) {
        let Self {
            lib, option_type, ..
        } = self;
        let index = self.count - 1;
        self.options
            .extend(quote!((#index, #lib::#option_type::#variant),));
    }
}

impl ToTokens for List<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self {
            entries, options, ..
        } = self;
        tokens.extend(quote!([#entries], &[#options]));
    }
}
