//! The `route` command.

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_: &Args) -> super::Outcome {
    Err("`route` is not built yet".into())
}
