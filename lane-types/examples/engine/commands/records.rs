//! The `records` command: lists every attempt in a store, or deletes a key.

use std::io::{self, BufWriter, Write};
use std::{path::PathBuf, process::ExitCode};

use lane_types::durability::{Attempt, Ending, Times};

use crate::terminal::write_json;

const RUNNING: &str = "running";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder or the URL that was given to `run --store`
    #[arg(long, value_name = "S")]
    store: PathBuf,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
    /// Delete this key and all its attempts, and list nothing
    #[arg(long, value_name = "KEY", conflicts_with = "json")]
    delete: Option<String>,
}

#[derive(serde::Serialize)]
struct Row<'a> {
    key: &'a str,
    lane: &'a str,
    attempt: u64,
    steps: u64,
    ending: &'a str,
    #[serde(flatten)]
    times: Times,
}

pub(super) fn run(args: &Args) -> super::Outcome {
    let records = super::store::open(&args.store)?;
    if let Some(key) = &args.delete {
        if !records.delete(key)? {
            return Err(format!("key {key:?} has no record").into());
        }
        return Ok(ExitCode::SUCCESS);
    }
    let listing = records.list()?;
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        let rows: Vec<_> = listing.attempts.iter().map(row).collect();
        write_json(&mut out, &rows)?;
    } else {
        write_table(&mut out, &listing.attempts)?;
    }
    out.flush()?;

    for Attempt {
        key, attempt, torn, ..
    } in &listing.attempts
    {
        if let Some(torn) = torn {
            writeln!(io::stderr(), "note: key {key:?}, attempt {attempt}: {torn}")?;
        }
    }
    for error in &listing.unreadable {
        writeln!(io::stderr(), "error: {error}")?;
    }
    Ok(ExitCode::from(u8::from(!listing.unreadable.is_empty())))
}

fn row(attempt: &Attempt) -> Row<'_> {
    Row {
        key: &attempt.key,
        lane: &attempt.lane,
        attempt: attempt.attempt,
        steps: attempt.steps,
        ending: attempt.ending.as_ref().map_or(RUNNING, Ending::name),
        times: attempt.times,
    }
}

/// The key comes last, since it can be of any length.
fn write_table(out: &mut impl Write, attempts: &[Attempt]) -> io::Result<()> {
    writeln!(out, "{:16} attempt   steps  {:10} key", "lane", "ending")?;
    for Row {
        key,
        lane,
        attempt,
        steps,
        ending,
        ..
    } in attempts.iter().map(row)
    {
        let (lane, key) = (lane.escape_debug().to_string(), key.escape_debug());
        writeln!(out, "{lane:16} {attempt:7} {steps:7}  {ending:10} {key}")?;
    }
    Ok(())
}
