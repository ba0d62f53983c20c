//! How a command ends: what it prints, and its exit status.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use lane_types::report::survey::{printable, printable_json};
use serde::Serialize;

use crate::source::Unread;

/// The version of every JSON document that a command prints.
pub(crate) const JSON_VERSION: u32 = 1;

/// What a command that ran to its end has to say.
pub(crate) struct Outcome {
    /// For standard output. Whatever a user wrote is already escaped.
    pub(crate) output: String,
    pub(crate) has_finding: bool,
}

/// Why a command has no result. A message may quote a user's text as it is.
pub(crate) enum Failure {
    BadInput(String),
    /// Options that do not go together, in a way that clap cannot see.
    WrongCall(String),
}

/// The fields of `body` as one document, beside its version.
pub(crate) fn json(body: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Versioned<'a, Body> {
        version: u32,
        #[serde(flatten)]
        body: &'a Body,
    }

    let document = Versioned {
        version: JSON_VERSION,
        body,
    };
    let text = serde_json::to_string_pretty(&document).expect("every key is a string");
    printable_json(&text) + "\n"
}

/// A blank line and a titled list, or nothing if all was read.
pub(crate) fn unread_text(unread: &[Unread]) -> String {
    let lines: Vec<String> = unread
        .iter()
        .map(|entry| printable(&entry.to_string()))
        .collect();
    if lines.is_empty() {
        return String::new();
    }
    format!("\nNot read:\n  {}\n", lines.join("\n  "))
}

/// Prints the result, and gives 0 if all is fine, 1 for a finding or bad input, 2 for a wrong call.
pub(crate) fn exit_status(result: Result<Outcome, Failure>) -> ExitCode {
    let (message, status) = match result.and_then(|outcome| print(&outcome)) {
        Ok(status) => return status,
        Err(Failure::BadInput(message)) => (message, 1),
        Err(Failure::WrongCall(message)) => (message, 2),
    };
    let lines: Vec<String> = message.lines().map(printable).collect();
    eprintln!("error: {}", lines.join("\n"));
    ExitCode::from(status)
}

fn print(outcome: &Outcome) -> Result<ExitCode, Failure> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(outcome.output.as_bytes());
    match written.and_then(|()| stdout.flush()) {
        // A reader such as `head` may leave early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::BadInput(format!(
            "cannot write the output: {error}"
        ))),
        _ => Ok(ExitCode::from(u8::from(outcome.has_finding))),
    }
}
