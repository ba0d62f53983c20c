//! The bounds behind `#[witness]` and `require_witnesses!`.
//!
//! A witness implements `Witnessed` for a marker type of the test crate, once for each of its cells.

use super::refusal;

/// A test shows the cell of lane `L` and capability `C` working.
#[diagnostic::on_unimplemented(
    message = "no test witnesses `{C}` on lane `{L}`",
    label = "put a `#[witness]` for it above a test that shows it working"
)]
pub trait Witnessed<L: Holds<C>, C> {}

refusal!(
    Holds<C>,
    "lane `{Self}` never holds `{C}`, so there is nothing to witness",
    "remove it from this `#[witness]`",
    "declined and deferred cells, deferred handles and retired lanes have no witnesses"
);

/// Tells a test in a module from one inside a function.
pub mod placement {
    use super::refusal;

    /// A test that stands directly in a module.
    #[derive(Clone, Copy)]
    pub struct InModule;
    /// A test that stands inside a function.
    #[derive(Clone, Copy)]
    pub struct InFunction;

    refusal!(
        Runs,
        "a test inside a function never runs, so it cannot be a witness",
        "move this test out into a module"
    );

    #[diagnostic::do_not_recommend]
    impl Runs for InModule {}

    /// Compiles only for a test that the harness will run.
    pub const fn runs(_: impl Runs + Copy) {}
}
