//! The `records` command.

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_: &Args) -> super::Outcome {
    Err("`records` is not built yet".into())
}
