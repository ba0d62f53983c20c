//! The `records` command: lists every attempt in a store, or deletes, frees or mends a key.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::{fs, process::ExitCode};

use lane_types::durability::{Attempt, Ending, Records, Times};

use crate::{Fallible, terminal::write_json};

const RUNNING: &str = "running";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder or the URL that was given to `run --store`
    #[arg(long, value_name = "S")]
    store: PathBuf,
    /// Print a JSON array
    #[arg(long, group = "action")]
    json: bool,
    /// Delete this key and all its attempts, and list nothing
    #[arg(long, value_name = "KEY", group = "action")]
    delete: Option<String>,
    /// Take this key from a writer that hangs, and list nothing
    #[arg(long, value_name = "KEY", group = "action")]
    revoke: Option<String>,
    /// Cut this key's record back to its last sound line, and save what is cut in the file `--to`
    #[arg(long, value_name = "KEY", group = "action", requires = "to")]
    salvage: Option<String>,
    /// A new file, for `--salvage`
    #[arg(long, value_name = "FILE", requires = "salvage")]
    to: Option<PathBuf>,
}

#[derive(serde::Serialize)]
struct Row<'a> {
    key: &'a str,
    lane: &'a str,
    attempt: u64,
    steps: u64,
    ending: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    dropped_lines: Option<usize>,
    #[serde(flatten)]
    times: Times,
}

pub(super) fn run(args: &Args) -> super::Outcome {
    let records = super::store::open(&args.store)?;
    if let Some(key) = &args.delete {
        if !records.delete(key)? {
            return Err(format!("key {key:?} has no record").into());
        }
    } else if let Some(key) = &args.revoke {
        if records.status(key).is_ok_and(|latest| latest.is_none()) {
            return Err(format!("key {key:?} has no attempt").into());
        }
        records.revoke(key)?;
    } else if let Some(key) = &args.salvage
        && let Some(file) = &args.to
    {
        salvage(&records, key, file)?;
    } else {
        return list(&records, args.json);
    }
    Ok(ExitCode::SUCCESS)
}

/// The file is made first, since the store keeps no copy of what is cut.
fn salvage(records: &Records, key: &str, path: &Path) -> Fallible<()> {
    let in_file = |error| format!("{}: {error}", path.display());
    let mut file = fs::File::create_new(path).map_err(in_file)?;
    let cut = match records.salvage(key) {
        Ok(cut) if !cut.is_empty() => cut,
        nothing => {
            fs::remove_file(path).map_err(in_file)?;
            nothing?;
            return Err(format!("key {key:?} has no damaged record").into());
        }
    };
    file.write_all(&cut).map_err(in_file)?;
    Ok(writeln!(io::stdout(), "cut {} bytes", cut.len())?)
}

fn list(records: &Records, is_json: bool) -> super::Outcome {
    let listing = records.list()?;
    let mut out = BufWriter::new(io::stdout().lock());
    if is_json {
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
        dropped_lines: attempt.torn.map(|torn| torn.lines),
        times: attempt.times,
    }
}

/// The key comes last, since it can be of any length. Dropped lines have a column only if there are any.
fn write_table(out: &mut impl Write, attempts: &[Attempt]) -> io::Result<()> {
    let has_dropped_lines = attempts.iter().any(|attempt| attempt.torn.is_some());
    write!(out, "{:16} attempt   steps  {:10} ", "lane", "ending")?;
    if has_dropped_lines {
        write!(out, "dropped lines  ")?;
    }
    writeln!(out, "key")?;
    for row in attempts.iter().map(row) {
        let lane = row.lane.escape_debug().to_string();
        write!(
            out,
            "{lane:16} {:7} {:7}  {:10} ",
            row.attempt, row.steps, row.ending
        )?;
        if has_dropped_lines {
            write!(out, "{:13}  ", row.dropped_lines.unwrap_or(0))?;
        }
        writeln!(out, "{}", row.key.escape_debug())?;
    }
    Ok(())
}
