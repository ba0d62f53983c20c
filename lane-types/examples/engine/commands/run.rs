//! The `run` command.

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_: &Args) -> super::Outcome {
    Err("`run` is not built yet".into())
}
