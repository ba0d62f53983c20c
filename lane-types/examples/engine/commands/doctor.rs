//! The `doctor` command: checks plugin manifests and shows what each lane is granted.

use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode};

use super::plugins;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A policy. The first is the operator's and grants; later ones only narrow
    #[arg(long = "policy", value_name = "FILE")]
    policies: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also exit with 1 if anything is withheld or defaulted, or a policy's entry matches nothing
    #[arg(long)]
    strict: bool,
    /// A plugin's manifest. The plugin is named after the file's stem
    #[arg(value_name = "MANIFEST", required = true)]
    manifests: Vec<PathBuf>,
}

pub(super) fn run(args: &Args) -> super::Outcome {
    let report = plugins::grant(&args.manifests, &plugins::policy(&args.policies));
    let text = if args.json {
        report.to_json()
    } else {
        report.to_string()
    };
    writeln!(io::stdout(), "{text}")?;
    let passes = if args.strict {
        report.is_clean()
    } else {
        report.errors().is_empty()
    };
    Ok(ExitCode::from(u8::from(!passes)))
}
