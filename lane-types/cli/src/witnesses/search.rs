//! Looks for a test that fails without a cell and passes with it.
//!
//! One process runs at a time, with the harness's own threads, as under `cargo test`. Two at once could
//! fail each other through a port or a file, which would look like a need for the cell.

use std::collections::{BTreeSet, HashSet};
use std::ptr;
use std::time::Duration;

use super::channel::{Channel, Run};
use super::findings::{Finding, Findings, Verdict};
use super::{cells::Cell, counted, first_run::Passed, progress, suite::Test};
use crate::outcome::Failure;

/// A rerun has hung once it has taken this many times its tests' first runs, and this much longer.
const PATIENCE: (u32, Duration) = (5, Duration::from_secs(3));

/// Tests share a process to spare its start. A larger batch would run many after the first failure.
const TESTS_FOR_EACH_THREAD: usize = 8;
/// After the likeliest test, quick tests fill a batch until each thread has this much to do.
const QUICK_BATCH: Duration = Duration::from_millis(100);
/// Windows allows a command line 32,000 characters.
const LARGEST_BATCH: usize = 128;

/// Tests are named by their indices in `Passed::tests`.
pub(super) struct Search<'a> {
    passed: &'a Passed<'a>,
    channel: &'a Channel,
    /// The tests that have since failed with every cell.
    unreliable: BTreeSet<usize>,
    warnings: Vec<String>,
}

impl<'a> Search<'a> {
    pub(super) fn new(passed: &'a Passed<'a>, channel: &'a Channel) -> Self {
        Self {
            passed,
            channel,
            unreliable: BTreeSet::new(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn run(
        mut self,
        cells: &'a [Cell],
        may_empty: &dyn Fn(&Cell) -> bool,
    ) -> Result<Findings<'a>, Failure> {
        let untried = |cell| Finding {
            cell,
            verdict: Verdict::NotTried,
            test: None,
        };
        let mut findings: Vec<Finding<'a>> = cells.iter().map(untried).collect();
        let mut to_try: Vec<_> = findings.iter_mut().collect();
        to_try.retain(|finding| may_empty(finding.cell));
        // What a test does without a restriction may break it for every later cell.
        to_try.sort_by_key(|finding| finding.cell.may_restrict);

        let total = to_try.len();
        progress(&format!("Emptying {}", counted(total, "cell")));
        for (done, finding) in to_try.into_iter().enumerate() {
            let cell = finding.cell;
            if let Some(holders) = self.passed.holders.get(&cell.key) {
                finding.test = self.test_that_needs(cell, holders)?;
                finding.verdict = match finding.test {
                    Some(_) => Verdict::Needed,
                    None => Verdict::NotNeeded,
                };
            } else {
                finding.verdict = Verdict::NeverHeld;
            }
            let lane = &cell.lane;
            let capability = &cell.capability;
            let verdict = finding.verdict.words();
            progress(&format!(
                "  {}/{total} {lane} {capability}: {verdict}",
                done + 1
            ));
        }
        Ok(Findings {
            cells: findings,
            warnings: self.warnings,
        })
    }

    fn test_that_needs(
        &mut self,
        cell: &Cell,
        holders: &[usize],
    ) -> Result<Option<&'a Test<'a>>, Failure> {
        let mut waiting = holders.to_vec();
        waiting.retain(|index| !self.unreliable.contains(index));
        // A test that is named after the capability is the likeliest to need it.
        waiting.sort_by_cached_key(|&index| {
            let is_named_after_it = self.test(index).name().contains(&cell.capability);
            (!is_named_after_it, index)
        });

        let mut size = 1;
        let mut quick_time = Duration::ZERO;
        while let Some(&first) = waiting.first() {
            let program = self.test(first).program;
            let in_program = |index: &mut usize| ptr::eq(self.test(*index).program, program);
            let mut candidates = waiting.extract_if(.., in_program).take(LARGEST_BATCH);
            let mut batch = Vec::new();
            while batch.len() < size || self.usual_time(&batch) < quick_time {
                let Some(index) = candidates.next() else {
                    break;
                };
                batch.push(index);
            }
            drop(candidates);
            let run = self.rerun(&batch, Some(cell))?;
            for suspect in self.suspects(&batch, &run) {
                if self.needs(suspect, cell)? {
                    return Ok(Some(self.test(suspect)));
                }
            }
            let largest = program.threads().saturating_mul(TESTS_FOR_EACH_THREAD);
            size = (size * 2).min(largest);
            quick_time = QUICK_BATCH * u32::try_from(program.threads()).unwrap_or(1);
        }
        Ok(None)
    }

    /// The tests of the batch that are not known to have passed. After a crash or a hang, some never ran.
    fn suspects(&self, batch: &[usize], run: &Run) -> Vec<usize> {
        if run.has_passed {
            return Vec::new();
        }
        let mut passed = HashSet::new();
        for line in run.output.lines() {
            let name = line.strip_prefix("test ");
            passed.extend(name.and_then(|rest| rest.strip_suffix(" ... ok")));
        }
        let mut suspects = batch.to_vec();
        suspects.retain(|&index| !passed.contains(self.test(index).name().as_str()));
        // A program can fail after all its tests have passed.
        if suspects.is_empty() {
            return batch.to_vec();
        }
        suspects
    }

    /// Whether the test fails by itself where the cell is emptied, and then passes where it is not.
    fn needs(&mut self, index: usize, cell: &Cell) -> Result<bool, Failure> {
        let emptied = self.rerun(&[index], Some(cell))?;
        if emptied.has_passed {
            return Ok(false);
        }
        if self.rerun(&[index], None)?.has_passed {
            return Ok(emptied.held.contains(&cell.key));
        }
        self.unreliable.insert(index);
        self.warnings.push(format!(
            "{} failed without `{}` on lane `{}`, and then with every cell too. Either it is flaky \
             or a rerun did damage, so from there on it counted for nothing.",
            self.test(index).description(),
            cell.capability,
            cell.lane
        ));
        Ok(false)
    }

    /// Runs tests of one program.
    fn rerun(&self, batch: &[usize], without: Option<&Cell>) -> Result<Run, Failure> {
        let limit = self.usual_time(batch) * PATIENCE.0 + PATIENCE.1;
        let tests = batch.iter().map(|&index| self.test(index));
        let command = self.test(batch[0]).program.running(tests);
        self.channel.choose(without)?;
        self.channel.run(command, |taken| taken > limit)
    }

    /// What the tests took in the first run, added up.
    fn usual_time(&self, batch: &[usize]) -> Duration {
        batch.iter().map(|&index| self.passed.tests[index].1).sum()
    }

    fn test(&self, index: usize) -> &'a Test<'a> {
        &self.passed.tests[index].0
    }
}
