//! Times committing a step against saving the whole transcript after each step.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::time::{Duration, Instant};

use lane_types::durability::{FolderStore, Records};
use serde::{Deserialize, Serialize};

const STEP_BYTES: usize = 1024;

#[derive(Clone, Serialize, Deserialize)]
struct Step {
    role: String,
    text: String,
    tokens: u32,
}

type Baseline = fn(&[Step]) -> Duration;

/// One run of ours.
struct Times {
    commits: Duration,
    /// With the opening and the ending, which are synced.
    attempt: Duration,
    /// Reading the transcript back.
    read: Duration,
}

fn main() {
    println!(
        "  steps  baseline         its time     commits   ratio  target  whole attempt  ratio"
    );
    let baselines: [(_, _, _, Baseline, _); 3] = [
        (200, 11, "fs::write", rewrite, "20"),
        (200, 41, "in place", overwrite, ""),
        (2_000, 3, "in place", overwrite, ""),
    ];
    for (count, rounds, name, baseline, target) in baselines {
        let steps = steps(count);
        // They take turns, so that both meet the same load on the machine.
        let runs: Vec<_> = (0..rounds)
            .map(|_| (baseline(&steps), append(&steps)))
            .collect();
        let theirs = median(&runs, |run| run.0);
        let commits = median(&runs, |run| run.1.commits);
        let attempt = median(&runs, |run| run.1.attempt);
        println!(
            "{count:7}  {name:10} {theirs:>14.2?} {commits:>11.2?} {:7.1} {target:>7} {attempt:>14.2?} {:6.1}",
            theirs.div_duration_f64(commits),
            theirs.div_duration_f64(attempt),
        );
    }

    println!("\n  steps  commit per step  against 200  read per step");
    let mut at_200 = None;
    for (count, rounds) in [(200, 41), (2_000, 11), (20_000, 5), (200_000, 3)] {
        let steps = steps(count);
        let runs: Vec<_> = (0..rounds).map(|_| append(&steps)).collect();
        let commit = median(&runs, |run| run.commits) / count;
        let read = median(&runs, |run| run.read) / count;
        let growth = commit.div_duration_f64(*at_200.get_or_insert(commit));
        println!("{count:7} {commit:>16.2?} {growth:12.2} {read:>14.2?}");
    }
}

/// Seeded prose, with the line breaks and quotes that JSON must escape.
fn steps(count: u32) -> Vec<Step> {
    let words = [
        "the ",
        "test ",
        "passes ",
        "after ",
        "\"cargo\" ",
        "builds ",
        "it.\n",
        "naïve ",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let step = |tokens| {
        let mut text = String::new();
        while text.len() < STEP_BYTES {
            text.push_str(words[random.usize(..words.len())]);
        }
        let role = "assistant".into();
        Step { role, text, tokens }
    };
    (0..count).map(step).collect()
}

/// The usual way, as engines write it.
fn rewrite(steps: &[Step]) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("transcript.json");
    let start = Instant::now();
    for count in 1..=steps.len() {
        fs::write(&path, serde_json::to_vec(&steps[..count]).unwrap()).unwrap();
    }
    start.elapsed()
}

/// The least that the usual way can cost: one buffer, one open file and no truncation.
fn overwrite(steps: &[Step]) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let mut file = File::create(folder.path().join("transcript.json")).unwrap();
    let mut json = Vec::new();
    let start = Instant::now();
    for count in 1..=steps.len() {
        json.clear();
        serde_json::to_writer(&mut json, &steps[..count]).unwrap();
        file.rewind().unwrap();
        file.write_all(&json).unwrap();
    }
    start.elapsed()
}

fn append(steps: &[Step]) -> Times {
    let folder = tempfile::tempdir().unwrap();
    let records = Records::new(FolderStore::open(folder.path()).unwrap());
    let owned = steps.to_vec();

    let opening = Instant::now();
    let (mut writer, reader) = records.redispatch("job", "fleet_worker").unwrap();
    let committing = Instant::now();
    for step in owned {
        writer.commit(step).unwrap();
    }
    let commits = committing.elapsed();
    writer.complete().unwrap();
    let attempt = opening.elapsed();
    assert_eq!(reader.wait().unwrap().transcript.len(), steps.len());

    let reading = Instant::now();
    let _frame = records.latest::<Step>("job").unwrap();
    Times {
        commits,
        attempt,
        read: reading.elapsed(),
    }
}

fn median<T>(runs: &[T], time: impl Fn(&T) -> Duration) -> Duration {
    let mut times: Vec<_> = runs.iter().map(time).collect();
    times.sort_unstable();
    times[times.len() / 2]
}
