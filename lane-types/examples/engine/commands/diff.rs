//! The `diff` command.

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_: &Args) -> super::Outcome {
    Err("`diff` is not built yet".into())
}
