//! Times committing a step against saving the whole transcript after each step.

use std::fs::File;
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

/// One run of ours.
struct Times {
    commits: Duration,
    /// With the opening and the ending, which are synced.
    attempt: Duration,
    /// Reading the transcript back.
    read: Duration,
}

fn main() {
    println!("  steps  whole transcript     commits   ratio  target  with opening and ending");
    for (count, rounds, target) in [(200, 41, "20"), (2_000, 3, "")] {
        let steps = steps(count);
        // They take turns, so that both meet the same load on the machine.
        let runs: Vec<_> = (0..rounds)
            .map(|_| (rewrite(&steps), append(&steps)))
            .collect();
        let usual = median(&runs, |run| run.0);
        let commits = median(&runs, |run| run.1.commits);
        let attempt = median(&runs, |run| run.1.attempt);
        println!(
            "{count:7} {usual:17.2?} {commits:11.2?} {:7.1} {target:>7} {attempt:11.2?}, ratio {:.1}",
            usual.div_duration_f64(commits),
            usual.div_duration_f64(attempt),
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
        println!("{count:7} {commit:16.2?} {growth:12.2} {read:14.2?}");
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

/// The usual way at its fastest: one buffer, one open file, no truncation and no rename.
fn rewrite(steps: &[Step]) -> Duration {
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
