//! The `fleet` command: a supervisor that shares its jobs with any number of others.

use std::io::{self, Write};
use std::thread::{self, ScopedJoinHandle};
use std::{path::PathBuf, process::ExitCode, time::Duration};

use lane_types::durability::{Backlog, Error, Records};

use crate::turn::{BuiltinLane, lanes::FleetWorker};
use crate::{Fallible, host::Host, model::Model, runner::dispatch};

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
    /// How many attempts in a row a job may fail to complete [default: 25]
    #[arg(long, value_name = "A", value_parser = clap::value_parser!(u64).range(1..))]
    max_attempts: Option<u64>,
}

pub(super) fn run(args: &Args) -> super::Outcome {
    let records = super::store::with_lease(&args.store, args.lease_ms.map(Duration::from_millis))?;
    let keys = (1..=args.jobs).map(|job| format!("job-{job}"));
    let mut backlog = records.backlog::<FleetWorker>(keys);
    if let Some(attempts) = args.max_attempts {
        backlog = backlog.max_attempts(attempts);
    }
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
        outcomes.try_for_each(|joined| joined.unwrap_or_else(|_| Err("a worker panicked".into())))
    })?;
    writeln!(io::stdout(), "{}", progress())?;
    let unfinished = backlog.unfinished();
    for job in &unfinished {
        writeln!(io::stderr(), "error: {job}")?;
    }
    Ok(ExitCode::from(u8::from(!unfinished.is_empty())))
}

/// Stops early only if the store as a whole keeps failing.
fn work(args: &Args, records: &Records, backlog: &Backlog) -> Result<(), String> {
    let mut failures = 0;
    loop {
        let key = match backlog.next_key() {
            Ok(Some(key)) => key,
            Ok(None) => return Ok(()),
            Err(error) if failures == STORE_FAILURES => return Err(error.to_string()),
            Err(_) => {
                failures += 1;
                continue;
            }
        };
        failures = 0;
        // The job comes round again with the steps that were kept, until the backlog sets it aside.
        if let Err(error) = run_job(args, records, &key)
            && !matches!(error.downcast_ref(), Some(Error::Busy { .. }))
        {
            let _ = writeln!(io::stderr(), "note: {key}: {error}");
        }
    }
}

fn run_job(args: &Args, records: &Records, key: &str) -> Fallible<()> {
    let host = Host::new(records.clone());
    let ran = dispatch(&host, BuiltinLane::FleetWorker, key, |handle| {
        let left = args.steps.saturating_sub(handle.steps());
        Model::following(super::run::calls("read", left, args.step_ms))
    });
    ran.map(drop)
}
