//! The `run` command: one turn, on a builtin lane or a plugin's.

use std::io::{self, Write};
use std::{iter, path::PathBuf, process::ExitCode, thread, time::Duration};

use clap::error::ErrorKind;
use lane_types::durability::{Ending, MemoryStore, Records};
use lane_types::{LaneId, plugins::Grant};

use super::plugins::{self, PluginArgs};
use crate::model::{Cue, Model, Reply};
use crate::runner::{Finished, run_assembly, run_lane};
use crate::{Fallible, host::Host, request::Request, turn::BuiltinLane};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A builtin lane, such as `fleet_worker`, or the id of a plugin's lane
    lane: String,
    /// How many steps to commit
    #[arg(long, value_name = "N", default_value_t = 3)]
    steps: u64,
    /// Pause this long in each step
    #[arg(long, value_name = "M", default_value_t = 0)]
    step_ms: u64,
    /// Make the text of each step this long
    #[arg(long, value_name = "B", value_parser = clap::value_parser!(u32).range(..=1 << 27))]
    step_bytes: Option<u32>,
    /// After each step, cut the transcript to its last N steps
    #[arg(long, value_name = "N")]
    keep: Option<usize>,
    /// Keep the record in this folder or at this `postgres://` URL, not in memory
    #[arg(long, value_name = "S")]
    store: Option<PathBuf>,
    /// The name of this piece of work [default: the lane's name]
    #[arg(long)]
    key: Option<String>,
    /// End this way and not as completed; the exit status is then not 0
    #[arg(long)]
    end: Option<End>,
    #[command(flatten)]
    plugins: PluginArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum End {
    /// No model answers
    Fail,
    /// The model gives up
    Stop,
    /// The turn panics
    Panic,
    /// The process dies
    Abort,
}

pub(super) fn run(args: &Args) -> super::Outcome {
    // Builtin first: no plugin can take a builtin's name.
    let finished = match args.lane.parse::<BuiltinLane>() {
        Ok(lane) => {
            let key = args.key.as_deref().unwrap_or(lane.name());
            run_lane(Request::new(&host(args, key)?, key), lane, model(args))?
        }
        Err(unknown) if args.plugins.manifests.is_empty() => {
            let message = format!("{unknown}; a plugin's lane needs --plugin MANIFEST\n");
            clap::Error::raw(ErrorKind::InvalidValue, message).exit()
        }
        Err(_) => run_plugin_lane(args)?,
    };
    writeln!(io::stdout(), "{}\n{finished}", holdings(&finished))?;
    let completed = finished.frame.ending == Ending::Completed;
    Ok(ExitCode::from(u8::from(!completed)))
}

/// The lane, and what it held.
pub(super) fn holdings(Finished { held, frame, .. }: &Finished) -> String {
    if held.is_empty() {
        return format!("{} held nothing", frame.lane);
    }
    format!("{} held {}", frame.lane, held.join(", "))
}

fn run_plugin_lane(args: &Args) -> Fallible<Finished> {
    let policy = plugins::policy(&args.plugins.policies);
    let report = plugins::grant(&args.plugins.manifests, &policy);
    for diagnostic in report.errors().iter().chain(report.warnings()) {
        writeln!(io::stderr(), "{diagnostic}\n")?;
    }
    // A broken manifest stops only its own lanes. A broken policy would strip every lane bare.
    if policy.errors().next().is_some() {
        return Err("nothing ran, because a policy has errors".into());
    }
    let id: LaneId = args.lane.parse()?;
    let Some(grant) = report.lane(&id) else {
        let ids = report.lanes().iter().map(Grant::id).map(LaneId::as_str);
        let ids = ids.collect::<Vec<_>>().join(", ");
        return Err(format!("lane `{id}` did not load; the plugin lanes are [{ids}]").into());
    };
    for (capability, refusal) in grant.withheld() {
        writeln!(io::stderr(), "note: {capability} was {refusal}")?;
    }

    let key = args.key.as_deref().unwrap_or(grant.id().as_str());
    let host = host(args, key)?;
    let assembled = Request::new(&host, key).plugin(grant)?;
    for capability in assembled.unoffered {
        writeln!(
            io::stderr(),
            "note: {capability} is granted, but the host lacks it or what it requires"
        )?;
    }
    run_assembly(&host, assembled.assembly, model(args))
}

/// Opens the store, and tells of an attempt under `key` that died with nobody to report it.
fn host(args: &Args, key: &str) -> Fallible<Host> {
    let records = match &args.store {
        Some(store) => super::store::create(store)?,
        None => Records::new(MemoryStore::default()),
    };
    if let Some(last) = records.status(key)? {
        let attempt = last.attempt;
        let steps = last.steps;
        if last.ending == Some(Ending::Killed) {
            writeln!(
                io::stderr(),
                "note: attempt {attempt} was killed after step {steps}"
            )?;
        }
        if let Some(torn) = last.torn {
            writeln!(io::stderr(), "note: {torn}")?;
        }
    }
    Ok(Host::new(records))
}

/// Calls a tool this many times, with a pause before each.
pub(super) fn calls(tool: &'static str, steps: u64, step_ms: u64) -> impl Iterator<Item = Cue> {
    (0..steps).map(move |_| {
        thread::sleep(Duration::from_millis(step_ms));
        Cue::call(tool)
    })
}

fn model(args: &Args) -> Model {
    // A step's text is "ran " and the tool's name.
    let long_name = |bytes: u32| &*"x".repeat((bytes as usize).saturating_sub(4)).leak();
    let tool = args.step_bytes.map_or("read", long_name);
    let work = calls(tool, args.steps, args.step_ms);
    let end = args.end;
    // The ending repeats, so that a fallback model fails as well.
    let ending = iter::repeat_with(move || match end {
        None => Cue::Reply(Reply::Done),
        Some(End::Fail) => Cue::Outage,
        Some(End::Stop) => Cue::Reply(Reply::GiveUp("the model gave up")),
        Some(End::Panic) => Cue::Panic,
        Some(End::Abort) => Cue::Abort,
    });
    let mut model = Model::following(work.chain(ending));
    model.window = args.keep;
    model
}
