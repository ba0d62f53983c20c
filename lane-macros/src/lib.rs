//! The procedural macros of `lane-types`. Depend on that crate, which re-exports them.

mod cfg;
mod check;
mod errors;
mod expand;
mod expression;
mod fallback;
mod fragments;
mod generated;
mod model;
mod name;
mod parse;
mod suggest;
#[cfg(test)]
mod tests;
mod tokens;
mod witness;

use proc_macro2::TokenStream;

use crate::{cfg::Cfg, errors::Errors};

#[doc = include_str!("lane_matrix.md")]
#[proc_macro_attribute]
pub fn lane_matrix(
    options: proc_macro::TokenStream,
    module: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    stages(&options.into(), &module.into()).into()
}

fn stages(options: &TokenStream, input: &TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut cfg = Cfg::default();
    let args = parse::Args::of_matrix(options.clone(), &mut cfg, &mut errors);
    let Some(mut module) = parse::module(input.clone(), &mut cfg, &mut errors) else {
        return fallback::unchanged(input, errors);
    };
    let settings = parse::options(args, &module.scope, &mut errors);
    let declaration = parse::declaration(&mut module, &mut cfg, &mut errors);
    if let Some(again) = cfg.ask_compiler(&settings.krate, options, input) {
        return again;
    }
    let Some(declaration) = declaration else {
        return fallback::without_matrix(module, errors);
    };
    let matrix = check::matrix(declaration, &module.scope, &settings, &mut errors);
    expand::module(module, &matrix, &settings, errors)
}

/// Marks a test as the one that shows some cells of a matrix working.
///
/// It goes above `#[test]` or `#[tokio::test]`, and takes the path of a module declared with
/// `#[lane_matrix(witnesses)]`, then lanes with their capabilities. `resume` stands for the lane's
/// resume handle. [`require_witnesses!`] has an example.
#[proc_macro_attribute]
pub fn witness(
    cells: proc_macro::TokenStream,
    test: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    witness::attribute(cells.into(), &test.into()).into()
}

/// Fails the build of a test binary unless every cell that a lane can hold has its [`witness`].
///
/// Write it once, at the root of that binary. In a library, put it and the witnesses under
/// `#[cfg(test)]`. It takes the paths of one or more matrices.
///
/// ```
/// #[lane_types::lane_matrix(witnesses)]
/// mod turn {
///     #[capabilities]
///     pub struct Capabilities {
///         pub budget: Option<u32>,
///     }
///
///     #[lanes]
///     pub enum Lane {
///         #[resume(Own)]
///         #[bound(budget)]
///         Lead,
///     }
/// }
///
/// lane_types::require_witnesses!(turn);
///
/// #[lane_types::witness(turn, Lead(budget, resume))]
/// #[test]
/// fn the_lead_keeps_its_budget() {
///     let lead = turn::lanes::Lead::builder().budget(3).resume_own().build();
///     assert_eq!(lead.budget, Some(3));
/// }
/// # fn main() {}
/// ```
#[expect(clippy::test_attr_in_doctest, reason = "the example is of a test")]
#[proc_macro]
pub fn require_witnesses(matrices: proc_macro::TokenStream) -> proc_macro::TokenStream {
    witness::require(matrices.into()).into()
}
