//! The procedural macros of `lane-types`. Depend on that crate, which re-exports them.

mod cfg;
mod check;
mod errors;
mod expand;
mod expression;
mod fallback;
mod fragments;
mod generated;
mod mentions;
mod model;
mod name;
mod parse;
mod printer;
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

/// Parses, checks and expands. Each stage adds to `errors` and carries on: see [`errors::Excuse`].
fn stages(options: &TokenStream, input: &TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut cfg = Cfg::default();
    let args = parse::Args::of_matrix(options.clone(), &mut cfg, &mut errors);
    let Some(mut module) = parse::module(input.clone(), &mut cfg, &mut errors) else {
        return fallback::unchanged(input, errors);
    };
    let settings = parse::options(args, &module.scope, &mut errors);
    let declaration = parse::declaration(&mut module, &mut cfg, &mut errors);
    // The errors so far are dropped, since they may be in code that `cfg` switches off.
    if let Some(second_pass) = cfg.ask_compiler(&settings.krate, options, input) {
        return second_pass;
    }
    let Some(declaration) = declaration else {
        return fallback::without_matrix(module, errors);
    };
    let matrix = check::matrix(declaration, &module.scope, &settings, &mut errors);
    expand::module(module, &matrix, &settings, errors)
}

/// Marks a test as the one that shows some cells of a matrix working.
///
/// It takes the path of a module declared with `#[lane_matrix(witnesses)]`, then lanes with their
/// capabilities: `#[witness(engine::turn, Lead(gate, resume), Fork(gate))]`. `resume` stands for the
/// lane's resume handle. A witness that names a restriction also says why the test can do no damage
/// without it: `harmless = "its tools are fakes"`.
/// [`require_witnesses!`](macro.require_witnesses.html) has an example, and says how the test is checked.
///
/// It goes above `#[test]`, `#[tokio::test]` and the like, `#[rstest]` or `#[test_case]`. A test with
/// cases fails without a cell if any case does. An ignored test, a `should_panic` test and a test
/// inside a function cannot be witnesses. Other tests of the same cell need no attribute.
#[proc_macro_attribute]
pub fn witness(
    cells: proc_macro::TokenStream,
    test: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    witness::attribute(cells.into(), &test.into()).into()
}

#[doc = include_str!("require_witnesses.md")]
#[expect(clippy::test_attr_in_doctest, reason = "the example is of a test")]
#[proc_macro]
pub fn require_witnesses(matrices: proc_macro::TokenStream) -> proc_macro::TokenStream {
    witness::require(matrices.into()).into()
}
