//! The `matrix` command: prints the table as a document.

use std::io::{self, Write};
use std::process::ExitCode;

use lane_types::report::Report;

use super::plugins::{self, PluginArgs};
use crate::turn::MATRIX;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The kind of document
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Link issues through a pattern: an http or https URL with {issue} in it
    #[arg(long, value_name = "PATTERN")]
    issue_url: Option<String>,
    #[command(flatten)]
    plugins: PluginArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Json,
    Html,
}

pub(super) fn run(args: &Args) -> super::Outcome {
    let policy = plugins::policy(&args.plugins.policies);
    let plugins = plugins::grant(&args.plugins.manifests, &policy);
    // A table that lacked a plugin's lanes would look complete.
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
