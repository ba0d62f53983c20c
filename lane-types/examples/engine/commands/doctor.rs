//! The `doctor` command.

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_: &Args) -> super::Outcome {
    Err("`doctor` is not built yet".into())
}
