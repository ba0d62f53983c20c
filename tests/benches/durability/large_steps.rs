//! What one commit of a megabyte costs, in time and in memory, for steps of several shapes.

use std::collections::HashMap;
use std::{hint::black_box, iter, time::Instant};

use fastrand::Rng;
use lane_tests::durability::turn::lanes::Lane;
use lane_types::durability::{FolderStore, MemoryStore, Records, Step};
use serde::{Deserialize, Serialize};

use crate::workload::steps;

const ROUNDS: usize = 61;

type Labels = HashMap<String, String>;

#[derive(Clone, Serialize, Deserialize)]
struct Labelled<T> {
    contents: T,
    labels: Labels,
}

#[derive(Clone, Serialize, Deserialize)]
struct Message {
    role: String,
    text: String,
    labels: Labels,
}

pub(crate) fn compare() {
    let mut random = Rng::with_seed(1);
    println!("\n1 MB of                     JSON, bytes  round trip, ms  commit ÷ it  peak ÷ JSON");
    row("text", &steps(860));

    let base64: String = iter::repeat_with(|| random.alphanumeric())
        .take(1_000_000)
        .collect();
    row("one string with no escapes", &base64);

    let message = |number| Message {
        role: "assistant".into(),
        text: format!("ran the tests for the {number}th time, and all but two of them pass"),
        labels: labels(3),
    };
    let messages: Vec<_> = (0..6200).map(message).collect();
    row("messages with small maps", &messages);

    let floats: Vec<_> = iter::repeat_with(|| random.f32()).take(94_000).collect();
    row("floats beside a map", &labelled(floats));

    let bytes: Vec<_> = iter::repeat_with(|| random.u8(..)).take(280_000).collect();
    row("bytes beside a map", &labelled(bytes));
}

fn labels(count: usize) -> Labels {
    let label = |number| (format!("label-{number}"), "value".into());
    (0..count).map(label).collect()
}

fn labelled<T>(contents: T) -> Labelled<T> {
    let labels = labels(8);
    Labelled { contents, labels }
}

/// The time is taken in memory, so that no disk is in it. The peak is taken in a folder, so that the
/// record is not. The fastest round of each counts, since other work can only add to one.
fn row<S: Step + Clone>(name: &str, step: &S) {
    let open = |records: Records| {
        records
            .open::<S, Lane>("job")
            .unwrap()
            .start_fresh()
            .unwrap()
    };
    let mut round_trip = f64::INFINITY;
    let mut commit = f64::INFINITY;
    for _ in 0..ROUNDS {
        round_trip = round_trip.min(seconds(|| {
            let json = serde_json::to_string(step).unwrap();
            black_box(serde_json::from_str::<S>(&json).unwrap());
        }));
        let mut handle = open(Records::new(MemoryStore::default()));
        let owned = step.clone();
        commit = commit.min(seconds(|| handle.commit(owned).unwrap()));
    }

    let folder = tempfile::tempdir().unwrap();
    let mut handle = open(Records::new(FolderStore::open(&folder).unwrap()));
    let owned = step.clone();
    let peak = allocation_counter::measure(|| handle.commit(owned).unwrap()).bytes_max;
    let json_len = serde_json::to_vec(step).unwrap().len();
    #[expect(clippy::cast_precision_loss, reason = "the sizes are small")]
    let peak = peak as f64 / json_len as f64;
    println!(
        "{name:27} {json_len:11} {:15.2} {:12.2} {peak:12.2}",
        round_trip * 1e3,
        commit / round_trip
    );
}

fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}
