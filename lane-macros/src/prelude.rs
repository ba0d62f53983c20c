//! Finds out whether generated code may use `#[diagnostic]` attributes.

use std::fs;

use proc_macro2::TokenStream;
use quote::quote;

const SETTING: &str = "[no_implicit_prelude]";

/// `no_implicit_prelude` hides the `diagnostic` namespace, and no path or import brings it back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prelude {
    Implicit,
    Disabled,
}

impl Prelude {
    /// The attribute that keeps an impl out of the lists in rustc's errors.
    pub(crate) fn unlisted_impl(self) -> Option<TokenStream> {
        (self == Self::Implicit).then(|| quote!(#[diagnostic::do_not_recommend]))
    }

    /// A macro is not shown the attributes of the modules around it, so this reads the file.
    pub(crate) fn at_call_site() -> Self {
        let file = proc_macro::Span::call_site().local_file();
        let source = file.and_then(|file| fs::read_to_string(file).ok());
        let sets_it = |line: &str| line.trim_start().starts_with('#') && line.contains(SETTING);
        let disables = |source: String| source.contains(SETTING) && source.lines().any(sets_it);
        if source.is_some_and(disables) {
            Self::Disabled
        } else {
            Self::Implicit
        }
    }
}
