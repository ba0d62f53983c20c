//! `survey`: finds an engine's lanes in its source.

use clap::{Args, ValueEnum};

use crate::options::Folder;
use crate::outcome::{Failure, Outcome};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The type or function whose table to print. Without it, candidates are ranked
    name: Option<String>,
    #[command(flatten)]
    folder: Folder,
    /// `markdown` and `html` need a name
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
    Html,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Outcome, Failure> {
    let is_document = matches!(arguments.format, Format::Markdown | Format::Html);
    if is_document && arguments.name.is_none() {
        let message = "only a table is written as Markdown or HTML; name a type or a function";
        return Err(Failure::WrongCall(message.to_owned()));
    }
    arguments.folder.open()?;
    Err(Failure::BadInput("`survey` is not built yet".to_owned()))
}
