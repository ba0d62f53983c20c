//! The `route` command: feeds JSON Lines to a router, and prints what came of them.

mod frames;
mod lines;

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use lane_types::routing::{Ack, Outcome, Refusal, Router, Settings};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print JSON Lines: each emitted event, an ack or an error for each input, then each lane
    #[arg(long)]
    json: bool,
    /// How many live lanes one run may have open
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_live_lanes)]
    max_live_lanes: usize,
    /// How many live lanes one tree may have, on all its levels together
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_tree_lanes)]
    max_tree_lanes: usize,
    /// Routing events, one JSON object on each line; `-` is standard input
    file: PathBuf,
}

pub(super) fn run(args: &Args) -> super::Outcome {
    let unreadable = |error| format!("cannot read {}: {error}", args.file.display());
    let input: Box<dyn Read> = if args.file.as_os_str() == "-" {
        Box::new(io::stdin().lock())
    } else {
        Box::new(File::open(&args.file).map_err(unreadable)?)
    };
    let mut input = BufReader::new(input);
    let mut out = BufWriter::new(io::stdout().lock());
    let mut router = Router::new(Settings {
        max_live_lanes: args.max_live_lanes,
        max_tree_lanes: args.max_tree_lanes,
        ..Settings::default()
    });

    let mut status = ExitCode::SUCCESS;
    let mut buffer = Vec::new();
    for line in 1.. {
        // A program at the other end of a pipe may be waiting for its answer.
        if input.buffer().is_empty() {
            out.flush()?;
        }
        let Some(json) = lines::next(&mut input, &mut buffer).map_err(unreadable)? else {
            break;
        };
        if json.is_empty() {
            continue;
        }
        let result = router.apply_json(json);
        if result.is_err() {
            status = ExitCode::FAILURE;
        }
        if args.json {
            frames::write_answer(&mut out, line, &result)?;
        } else if let Some(note) = note(&result) {
            writeln!(io::stderr(), "line {line}: {note}")?;
        }
    }

    if args.json {
        frames::write_lanes(&mut out, &router)?;
    } else {
        write!(out, "{}", router.tree())?;
    }
    out.flush()?;
    Ok(status)
}

/// What a reader of the tree would otherwise not learn.
fn note(result: &Result<Outcome, Refusal>) -> Option<String> {
    match result
        .as_ref()
        .map(|outcome| (&outcome.ack, outcome.duplicate))
    {
        Err(refusal) => Some(format!("error: {refusal}")),
        Ok((_, true)) => Some("a duplicate, so nothing was done".into()),
        Ok((Ack::Flattened { reason, .. }, _)) => Some(format!("the task was flattened: {reason}")),
        Ok((Ack::NotARoutingEvent, _)) => Some("not a routing event".into()),
        Ok(_) => None,
    }
}
