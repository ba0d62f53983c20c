//! The `doctor` command: checks plugin manifests and shows what each lane is granted.

use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode};

use lane_types::plugins::{Manifest, Plugins, Policy, Report, Source};

use crate::turn::MATRIX;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A policy. The first is the operator's and grants; later ones only narrow
    #[arg(long = "policy", value_name = "FILE")]
    policies: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also exit with 1 if anything is withheld or defaulted
    #[arg(long)]
    strict: bool,
    /// A plugin's manifest. The plugin is named after the file's stem
    #[arg(value_name = "MANIFEST", required = true)]
    manifests: Vec<PathBuf>,
}

pub(super) fn run(args: &Args) -> super::Outcome {
    let report = load(&args.manifests, &args.policies);
    let text = if args.json {
        report.to_json()
    } else {
        report.to_string()
    };
    // A reader that stops early changes nothing about the verdict.
    if let Err(error) = writeln!(io::stdout(), "{text}")
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        return Err(error.into());
    }
    let passes = if args.strict {
        report.is_clean()
    } else {
        report.errors().is_empty()
    };
    Ok(ExitCode::from(u8::from(!passes)))
}

/// Loads and grants. `run` takes its grant from the same report that `doctor` prints.
pub(super) fn load(manifests: &[PathBuf], policies: &[PathBuf]) -> Report {
    let manifests = manifests.iter().map(|path| {
        let plugin = path.file_stem().unwrap_or_default().to_string_lossy();
        Manifest::new(&plugin, Source::read(path))
    });
    let policy = Policy::load(&MATRIX, policies.iter().map(Source::read));
    Plugins::load(&MATRIX, manifests).grant(&[&policy])
}
