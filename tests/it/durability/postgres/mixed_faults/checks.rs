//! Holds the store to the history.

use std::collections::BTreeMap;
use std::ops::Range;

use super::history::{History, Run, Time};
use super::*;

/// The frames, by key and attempt.
type Stored = BTreeMap<(String, u64), Frame<u64>>;

/// A line for each promise that is broken, with a count and the first case.
pub(super) fn breaches(history: &History, records: &Records) -> Vec<String> {
    let (stored, unreadable) = read_all(records);
    let runs = || history.runs.values();
    let cap = worker::CONNECTIONS;
    let over_cap = (history.most_connections > cap).then(|| history.most_connections.to_string());
    let promises: [(&str, Vec<String>); 7] = [
        ("every record reads", unreadable),
        (
            "each record is a prefix of what its writers sent",
            stored
                .values()
                .filter_map(|frame| unsent(frame, &stored, history))
                .collect(),
        ),
        (
            "no acknowledged write is missing",
            runs()
                .filter_map(|run| missing(run, &stored, history))
                .collect(),
        ),
        (
            "no healthy worker loses a key",
            runs()
                .filter_map(|run| unexcused_loss(run, history))
                .collect(),
        ),
        (
            "no write or open fails for another reason",
            history.failures.clone(),
        ),
        ("every worker gets back to work", history.stuck.clone()),
        ("connections stay within the cap", Vec::from_iter(over_cap)),
    ];
    let broken = promises.iter().filter(|(_, cases)| !cases.is_empty());
    broken
        .map(|(promise, cases)| {
            format!(
                "not so that {promise} ({} times): {}",
                cases.len(),
                cases[0]
            )
        })
        .collect()
}

fn read_all(records: &Records) -> (Stored, Vec<String>) {
    let listing = records.list().unwrap();
    let mut unreadable: Vec<_> = listing.unreadable.iter().map(Error::to_string).collect();
    let mut stored = Stored::new();
    for attempt in listing.attempts {
        match records.frame(&attempt.key, attempt.attempt) {
            Ok(found) => drop(stored.insert((attempt.key, attempt.attempt), ended(found))),
            Err(error) => unreadable.push(error.to_string()),
        }
    }
    (stored, unreadable)
}

fn unsent(frame: &Frame<u64>, stored: &Stored, history: &History) -> Option<String> {
    let is_sent = history
        .runs
        .values()
        .any(|run| writes_in(run, frame).is_some());
    // A worker may die, or lose its claim, between beginning an attempt and logging that.
    let previous = stored.get(&(frame.key.clone(), frame.attempt - 1));
    let is_kept = previous.is_some_and(|previous| previous.transcript == frame.transcript);
    let only_began = (is_kept || frame.transcript.is_empty()) && frame.ending != Ending::Completed;
    (!is_sent && !only_began).then(|| format!("{frame:?}"))
}

/// How many of the run's writes the frame has, if it has the first of them and nothing else.
fn writes_in(run: &Run, frame: &Frame<u64>) -> Option<usize> {
    if (&run.key, run.attempt) != (&frame.key, frame.attempt) {
        return None;
    }
    let steps = frame.transcript.strip_prefix(&run.kept[..])?;
    let mut found: Vec<_> = steps.iter().copied().map(Some).collect();
    if frame.ending == Ending::Completed {
        found.push(None);
    }
    let sent: Vec<_> = run.writes.iter().map(|write| write.step).collect();
    sent.starts_with(&found).then_some(found.len())
}

fn missing(run: &Run, stored: &Stored, history: &History) -> Option<String> {
    let is_excused = |span: &Range<Time>| history.lags.iter().any(|lag| overlap(lag, span));
    let name = format!("attempt {} of {}", run.attempt, run.key);
    let frame = stored.get(&(run.key.clone(), run.attempt));
    let found = frame.and_then(|frame| writes_in(run, frame));
    if found.is_none() && !is_excused(&run.opening) {
        return Some(name);
    }
    let mut absent = run.writes.iter().enumerate().skip(found.unwrap_or(0));
    let (index, _) = absent.find(|(_, write)| {
        let acknowledged = write.acknowledged;
        acknowledged.is_some_and(|at| !is_excused(&(write.sent..at)))
    })?;
    Some(format!("write {} of {name}", index + 1))
}

fn unexcused_loss(run: &Run, history: &History) -> Option<String> {
    let (lost, reason) = run.loss.as_ref()?;
    let held = run.opening.start..*lost;
    let freezes = history
        .freezes
        .iter()
        .filter(|(worker, _)| *worker == run.worker);
    let mut excuses = freezes.map(|(_, span)| span).chain(&history.outages);
    (!excuses.any(|excuse| overlap(excuse, &held))).then(|| reason.clone())
}

fn overlap(one: &Range<Time>, other: &Range<Time>) -> bool {
    one.start <= other.end && other.start <= one.end
}
