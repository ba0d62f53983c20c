//! `#[witness]` and `require_witnesses!`: tests that the compiler knows of.

mod attribute;
mod require;
// It runs in the author's test binary, as text. Here it is only compiled, for the lints.
#[cfg(test)]
#[expect(dead_code)]
mod rerun;

use proc_macro2::Ident;
use quote::format_ident;
use syn::Path;

pub(crate) use self::{attribute::attribute, require::require};
use crate::{errors::Errors, name::Name};

/// What a matrix calls its module for witnesses. The name is all that rustc says if it is missing.
pub(crate) fn module() -> Ident {
    format_ident!("__add_the_witnesses_option_to_lane_matrix")
}

/// The module that `require_witnesses!` adds. Its name is all that rustc says if it is missing.
fn tests_module(matrix: &Path, errors: &mut Errors) -> Option<Ident> {
    let module = Name::new(matrix.segments.last()?.ident.clone());
    if matches!(module.as_str(), "self" | "super" | "crate") {
        errors.report(
            matrix,
            "this path must end in the name of the matrix's module",
            "write it as `crate::turn`",
        );
        return None;
    }
    Some(module.prefixed("__require_witnesses_at_crate_root_for_"))
}
