//! The refusals of `#[witness]`.

use super::refusal;

/// The supertrait of each cell that a lane can never hold.
#[diagnostic::on_unimplemented(
    message = "lane `{L}` never holds `{C}`, so there is nothing to witness",
    label = "remove it from this `#[witness]`",
    note = "only bound, conditional and inherited cells have witnesses"
)]
pub trait Holds<C, L> {}

refusal!(
    TakesHandle<L>,
    "lane `{L}` takes no resume handle, so there is nothing to witness",
    "remove it from this `#[witness]`"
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
