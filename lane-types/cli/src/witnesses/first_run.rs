//! Runs each test once with nothing emptied, and notes which cells it holds.
//!
//! Each has a process of its own. In a shared one, an assembly on another thread, in a spawned program
//! or in a `static` could not be traced to the tests that use it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Channel, Run};
use super::suite::{Program, Test};
use super::{counted, progress};
use crate::outcome::Failure;

const PROGRESS_EVERY: Duration = Duration::from_secs(3);
const SLOW: Duration = Duration::from_secs(60);
const LINES_OF_A_FAILURE: usize = 30;

#[derive(Default)]
pub(super) struct Passed<'a> {
    /// Each test, and how long it took.
    pub(super) tests: Vec<(Test<'a>, Duration)>,
    /// For each cell's key, the indices of the tests that hold it.
    pub(super) holders: HashMap<String, Vec<usize>>,
}

pub(super) fn run<'a>(programs: &'a [Program], channel: &Channel) -> Result<Passed<'a>, Failure> {
    let mut passed = Passed::default();
    for program in programs {
        let tests = program.tests(channel)?.into_iter();
        passed
            .tests
            .extend(tests.map(|test| (test, Duration::ZERO)));
    }
    let total = passed.tests.len();
    progress(&format!(
        "Running {} with every cell",
        counted(total, "test")
    ));

    let tests: Vec<Test<'a>> = passed.tests.iter().map(|(test, _)| test.clone()).collect();
    let threads = programs.iter().map(Program::threads).min().unwrap_or(1);
    let next = AtomicUsize::new(0);
    let mut failed = Vec::new();
    thread::scope(|scope| {
        let (sender, runs) = mpsc::channel();
        for _ in 0..threads.min(total) {
            let sender = sender.clone();
            scope.spawn(|| work(&tests, &next, channel, sender));
        }
        drop(sender);
        let mut last_said = Instant::now();
        for (done, (index, run)) in runs.into_iter().enumerate() {
            let run = run?;
            if run.has_passed {
                passed.note(index, run);
            } else {
                failed.push(index);
            }
            if last_said.elapsed() > PROGRESS_EVERY {
                progress(&format!("  {} of {total}", done + 1));
                last_said = Instant::now();
            }
        }
        Ok(())
    })?;

    // Tests that take turns through a `static` lock cannot do so across processes.
    failed.sort_unstable();
    for index in failed {
        let run = run_alone(&tests[index], channel)?;
        if !run.has_passed {
            return Err(failure(&tests[index], &run));
        }
        passed.note(index, run);
    }
    Ok(passed)
}

impl Passed<'_> {
    fn note(&mut self, index: usize, run: Run) {
        self.tests[index].1 = run.took;
        for key in run.held {
            self.holders.entry(key).or_default().push(index);
        }
    }
}

/// Takes tests until none is left, or nobody listens.
#[expect(
    clippy::needless_pass_by_value,
    reason = "the results end when each worker has dropped its sender"
)]
fn work(
    tests: &[Test<'_>],
    next: &AtomicUsize,
    channel: &Channel,
    results: Sender<(usize, Result<Run, Failure>)>,
) {
    loop {
        let index = next.fetch_add(1, Relaxed);
        let Some(test) = tests.get(index) else {
            return;
        };
        if results.send((index, run_alone(test, channel))).is_err() {
            return;
        }
    }
}

/// As under `cargo test`, there is no time limit.
fn run_alone(test: &Test<'_>, channel: &Channel) -> Result<Run, Failure> {
    let mut has_said_so = false;
    channel.run(test.alone(), |taken| {
        if taken > SLOW && !has_said_so {
            progress(&format!(
                "  {} has run for over a minute",
                test.description()
            ));
            has_said_so = true;
        }
        false
    })
}

fn failure(test: &Test<'_>, run: &Run) -> Failure {
    let lines: Vec<&str> = run.output.trim().lines().collect();
    let end = lines[lines.len().saturating_sub(LINES_OF_A_FAILURE)..].join("\n");
    let skip = match &test.name {
        Some(name) => format!(", or leave it out by ending the call with `-- -- --skip {name}`"),
        None => String::new(),
    };
    Failure::BadInput(format!(
        "the suite fails before any change: {} fails with every cell\n\n{end}\n\n\
         help: make it pass in a process of its own{skip}",
        test.description()
    ))
}
