//! The `fleet` command: a supervisor that shares its jobs with any number of others.

use std::io::{self, Write};
use std::thread::{self, ScopedJoinHandle};
use std::{path::PathBuf, process::ExitCode, time::Duration};

use lane_types::durability::{Backlog, Error, Records};

use crate::turn::{BuiltinLane, lanes::FleetWorker};
use crate::{host::Host, model::Model, runner::dispatch};

const WORKERS: usize = 8;

/// How many times in a row a worker lets the store fail. A server gets ten seconds each time.
const STORE_FAILURES: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A folder, or a `postgres://` URL
    #[arg(long, value_name = "S")]
    store: PathBuf,
    /// Run `job-1` to `job-N`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    jobs: u32,
    /// How many steps each job takes
    #[arg(long, value_name = "K")]
    steps: u64,
    /// Pause this long in each step
    #[arg(long, value_name = "M", default_value_t = 0)]
    step_ms: u64,
    /// In PostgreSQL, how long a silent worker keeps its jobs [default: 30000]
    #[arg(long, value_name = "L")]
    lease_ms: Option<u64>,
}

pub(super) fn run(args: &Args) -> super::Outcome {
    let records = super::store::with_lease(&args.store, args.lease_ms.map(Duration::from_millis))?;
    let backlog = records.backlog::<FleetWorker>((1..=args.jobs).map(|job| format!("job-{job}")));
    let progress = || format!("{} of {} jobs completed", backlog.completed(), args.jobs);

    thread::scope(|scope| {
        let workers = [(); WORKERS].map(|()| scope.spawn(|| work(args, &records, &backlog)));
        for tick in (1..).take_while(|_| !workers.iter().all(ScopedJoinHandle::is_finished)) {
            thread::sleep(Duration::from_millis(20));
            if tick % 50 == 0 {
                let _ = writeln!(io::stderr(), "{}", progress());
            }
        }
        let mut outcomes = workers.into_iter().map(ScopedJoinHandle::join);
        outcomes.try_for_each(|it| it.unwrap_or_else(|_| Err("a worker panicked".into())))
    })?;
    writeln!(io::stdout(), "{}", progress())?;
    Ok(ExitCode::SUCCESS)
}

fn work(args: &Args, records: &Records, backlog: &Backlog) -> Result<(), String> {
    let mut failures = 0;
    loop {
        let outcome = match backlog.next_key() {
            Ok(None) => return Ok(()),
            Ok(Some(key)) => {
                let host = Host::new(records.clone());
                let ran = dispatch(&host, BuiltinLane::FleetWorker, &key, |handle| {
                    let left = args.steps.saturating_sub(handle.steps());
                    Model::following(super::run::calls("read", left, args.step_ms))
                });
                ran.map(drop)
            }
            Err(error) => Err(error.into()),
        };
        match outcome.as_ref().map_err(|it| (it, it.downcast_ref())) {
            // Another worker got there first.
            Ok(()) | Err((_, Some(Error::Busy { .. }))) => failures = 0,
            // The job comes round again, with the steps that were kept.
            Err((_, Some(Error::ClaimLost { key, .. }))) => {
                let _ = writeln!(io::stderr(), "note: lost the claim on {key}");
            }
            Err((_, Some(Error::Store { .. }))) if failures < STORE_FAILURES => failures += 1,
            Err((error, _)) => return Err(error.to_string()),
        }
    }
}
