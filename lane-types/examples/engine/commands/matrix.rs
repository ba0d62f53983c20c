//! The `matrix` command: prints the table as a document.

use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode};

use lane_types::report::Report;

use crate::turn::MATRIX;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The kind of document
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Link issues through a pattern: an http or https URL with {issue} in it
    #[arg(long, value_name = "PATTERN")]
    issue_url: Option<String>,
    /// Add the lanes of a plugin's manifest as rows
    #[arg(long = "plugin", value_name = "MANIFEST")]
    manifests: Vec<PathBuf>,
    /// A policy for those plugins, as for `doctor`
    #[arg(long = "policy", value_name = "FILE", requires = "manifests")]
    policies: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Json,
    Html,
}

pub(super) fn run(args: &Args) -> super::Outcome {
    // A table that lacked a plugin's lanes would look complete.
    let plugins = super::doctor::load(&args.manifests, &args.policies);
    if !plugins.errors().is_empty() {
        for error in plugins.errors() {
            writeln!(io::stderr(), "{error}")?;
        }
        return Ok(ExitCode::FAILURE);
    }
    let mut report = Report::new(&MATRIX).with_plugin_rows(plugins.rows())?;
    if let Some(pattern) = &args.issue_url {
        report = report.with_issue_url(pattern)?;
    }
    let document = match args.format {
        Format::Text => report.text(),
        Format::Markdown => report.markdown(),
        Format::Json => report.json(),
        Format::Html => report.html(),
    };
    write!(io::stdout(), "{document}")?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use lane_types::report::{Report, assert_current};

    use crate::turn::MATRIX;

    #[test]
    fn the_checked_in_markdown_is_current() {
        assert_current(
            "../docs/example-matrix.md",
            &Report::new(&MATRIX).markdown(),
        );
    }

    #[test]
    fn the_debt_only_shrinks() {
        Report::new(&MATRIX).assert_deferrals_at_most(2);
    }
}
