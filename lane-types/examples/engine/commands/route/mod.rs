//! The `route` command: feeds JSON Lines to a router, and prints what came of them.

mod frames;
mod lines;
mod router;

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use lane_types::routing::{Ack, Outcome, Refusal};

use lines::Lines;
use router::AnyRouter;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print JSON Lines: each emitted event, an ack or an error for each input, then each lane
    #[arg(long)]
    json: bool,
    /// How many live lanes one run may have open [default: 1024, or as stored]
    #[arg(long, value_name = "N")]
    max_live_lanes: Option<usize>,
    /// How many live lanes one tree may have, on all its levels [default: 1024, or as stored]
    #[arg(long, value_name = "N")]
    max_tree_lanes: Option<usize>,
    /// Keep the router in this folder or at this postgres:// URL, and carry on from earlier runs
    #[arg(long, value_name = "S")]
    store: Option<PathBuf>,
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
    let mut lines = Lines::new(input);
    let mut out = BufWriter::new(io::stdout().lock());

    let mut router = AnyRouter::open(args.store.as_deref())?;
    let mut settings = router.get().settings().clone();
    settings.max_live_lanes = args.max_live_lanes.unwrap_or(settings.max_live_lanes);
    settings.max_tree_lanes = args.max_tree_lanes.unwrap_or(settings.max_tree_lanes);
    router.set_settings(settings)?;

    let mut status = ExitCode::SUCCESS;
    while let Some(batch) = lines.next_batch().map_err(unreadable)? {
        let mut answers = router
            .apply_all(batch.iter().flat_map(|(_, event)| event))?
            .into_iter();
        for (line, event) in batch {
            let answer = match event {
                Ok(_) => answers.next().expect("each event has an answer"),
                Err(error) => error.answer(),
            };
            if answer.is_err() {
                status = ExitCode::FAILURE;
            }
            if args.json {
                frames::write_answer(&mut out, line, &answer)?;
            } else if let Some(note) = note(&answer) {
                writeln!(io::stderr(), "line {line}: {note}")?;
            }
        }
        // A program at the other end of a pipe may be waiting for its answer.
        out.flush()?;
    }

    if args.json {
        frames::write_lanes(&mut out, router.get())?;
    } else {
        write!(out, "{}", router.get().tree())?;
    }
    out.flush()?;
    router.close()?;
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
