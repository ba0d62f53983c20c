//! The `diff` command: compares the table with one that was saved as JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{error::Error, fs, process::ExitCode};

use lane_types::report::{Report, Snapshot};

use crate::turn::MATRIX;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What `matrix --format json` printed earlier. The exit status is 1 if it differs
    #[arg(value_name = "OLD.json")]
    old: PathBuf,
    /// Print Markdown, for a comment on a pull request
    #[arg(long)]
    markdown: bool,
}

pub(super) fn run(args: &Args) -> super::Outcome {
    let old = read(&args.old).map_err(|error| format!("{}: {error}", args.old.display()))?;
    let report = Report::new(&MATRIX);
    let diff = report.diff(&old);
    let changes = if args.markdown {
        diff.markdown()
    } else {
        diff.text()
    };
    write!(io::stdout(), "{changes}")?;
    Ok(ExitCode::from(u8::from(!diff.is_empty())))
}

fn read(path: &Path) -> Result<Snapshot, Box<dyn Error>> {
    Ok(Snapshot::from_json(&fs::read_to_string(path)?)?)
}
