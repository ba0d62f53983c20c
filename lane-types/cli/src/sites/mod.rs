//! `sites`: finds where each declared lane is assembled.

use clap::Args;

use crate::options::{Folder, Format};
use crate::outcome::{Failure, Outcome};

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    folder: Folder,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Outcome, Failure> {
    arguments.folder.open()?;
    Err(Failure::BadInput("`sites` is not built yet".to_owned()))
}
