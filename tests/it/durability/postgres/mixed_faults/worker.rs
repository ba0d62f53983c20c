//! A worker process. Its threads open keys that others want too, and log each write and its answer.

use std::io::{self, Write};
use std::{env, fs::File, process, thread};

use fastrand::Rng;

use super::history::{Event, Line, now};
use super::*;

pub(super) const TEST: &str = "durability::postgres::mixed_faults::worker::as_a_child";
pub(super) const URL: &str = "FAULT_WORKER_URL";
pub(super) const LOG: &str = "FAULT_WORKER_LOG";
pub(super) const LEASE_SECONDS: &str = "FAULT_WORKER_LEASE";

pub(super) const CONNECTIONS: usize = 4;
const THREADS: usize = 5;

/// Fewer than the workers have threads, so that live keys are opened all the time.
const KEYS_IN_USE: u64 = 14;

/// New keys are taken up this often, in microseconds, so that no record grows long.
const KEY_LIFETIME: u128 = 10_000_000;

struct Process {
    records: Records,
    log: File,
}

#[test]
#[ignore = "the mixed faults run it as another process"]
fn as_a_child() {
    let (Ok(url), Some(log)) = (env::var(URL), env::var_os(LOG)) else {
        return;
    };
    // It ends with the test, whichever way that does.
    thread::spawn(|| {
        io::stdin().lines().for_each(drop);
        process::exit(0);
    });
    let lease = Duration::from_secs(setting(LEASE_SECONDS, 0));
    let builder = PostgresStore::builder(&url).lease(lease).timeout(LEASE);
    let store = loop {
        match builder.clone().connections(CONNECTIONS).connect() {
            Ok(store) => break store,
            Err(_) => thread::sleep(Duration::from_millis(100)),
        }
    };
    let worker = &Process {
        records: Records::new(store),
        log: File::options().append(true).open(log).unwrap(),
    };
    let mut random = Rng::with_seed(setting("FAULT_SEED", 0));
    thread::scope(|scope| {
        for thread in 0..THREADS {
            let mut random = random.fork();
            // One is mostly idle, so that only renewals keep its key.
            let longest_pause = if thread == 0 { 1500 } else { 40 };
            scope.spawn(move || {
                loop {
                    worker.run_once(&mut random, longest_pause);
                    thread::sleep(Duration::from_millis(random.u64(5..20)));
                }
            });
        }
    });
}

impl Process {
    fn run_once(&self, random: &mut Rng, longest_pause: u64) {
        let (run, asked) = (random.u64(..), now());
        let key = format!("{}-{}", random.u64(..KEYS_IN_USE), asked / KEY_LIFETIME);
        let opened = self.records.open::<u64, Lane>(&key);
        let begun = opened.and_then(|opened| match opened {
            Opened::Leftovers(leftovers) if leftovers.last().steps < 40 => leftovers.carry_on(),
            opened => opened.start_fresh(),
        });
        let mut handle = match begun {
            Ok(handle) => handle,
            // It has no key yet to lose.
            Err(Error::Busy { .. } | Error::Store { .. } | Error::ClaimLost { .. }) => return,
            Err(error) => return self.log(run, Event::Failed(error.to_string())),
        };
        let (attempt, kept) = (handle.attempt(), handle.transcript().to_vec());
        self.log(
            run,
            Event::Began {
                asked,
                key,
                attempt,
                kept,
            },
        );

        for _ in 0..random.u32(1..if longest_pause > 1000 { 3 } else { 30 }) {
            thread::sleep(Duration::from_millis(random.u64(..longest_pause)));
            let step = random.u64(..);
            if !self.write(run, Some(step), || Ok(handle.commit(step)?)) {
                return;
            }
        }
        self.write(run, None, || handle.complete());
    }

    fn write(
        &self,
        run: u64,
        step: Option<u64>,
        write: impl FnOnce() -> Result<(), Error>,
    ) -> bool {
        self.log(run, Event::Sent(step));
        let outcome = write();
        let event = match &outcome {
            Ok(()) => Event::Acknowledged,
            Err(error @ Error::ClaimLost { .. }) => Event::Lost(error.to_string()),
            Err(error) => Event::Failed(error.to_string()),
        };
        self.log(run, event);
        outcome.is_ok()
    }

    /// In one write, so that a line outlives a kill and is not mixed with another thread's.
    fn log(&self, run: u64, event: Event) {
        let line = Line {
            at: now(),
            run,
            event,
        };
        let line = serde_json::to_string(&line).unwrap() + "\n";
        (&self.log).write_all(line.as_bytes()).unwrap();
    }
}
