//! Times a folder store: durable commits against SQLite's, and how its costs grow with a record.
//!
//! Name some of `sqlite`, `growth`, `snapshots` and `large` after `--` to run only those.

mod large_steps;
mod workload;

use std::fs::{self, File};
use std::sync::{Barrier, Mutex};
use std::{io::Write, path::Path, thread, time::Instant};

use lane_tests::durability::turn::lanes::{Lane, Worker};
use lane_types::LaneType;
use lane_types::durability::{FolderStore, Handle, Records};

use workload::{Step, median, rate, steps};

const ROUNDS: usize = 9;

fn main() {
    let parts: [(_, fn()); 4] = [
        ("sqlite", against_sqlite),
        ("growth", growth),
        ("snapshots", snapshots),
        ("large", large_steps::compare),
    ];
    for (name, run) in parts {
        if workload::is_asked_for(name) {
            run();
        }
    }
}

fn against_sqlite() {
    println!("lanes  SQLite/s    ours/s  ratio  bare append and sync");
    for (lanes, each) in [(1, 2000), (16, 250), (64, 64), (256, 24)] {
        let steps = steps(each);
        // They take turns, so that all meet the same load on the machine.
        let round = |_| [sqlite, ours, bare].map(|run| in_a_folder(|it| run(it, lanes, &steps)));
        let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
        let [theirs, ours] = [0, 1].map(|at| median(rounds.iter().map(|it| it[at])));
        let [ratio, limit] = [1, 2].map(|at| median(rounds.iter().map(|it| it[at] / it[0])));
        println!("{lanes:5} {theirs:9.0} {ours:9.0} {ratio:6.2} {limit:21.2}");
    }
}

/// One database in WAL mode. One shared connection is its best case, since writers take turns anyway.
fn sqlite(folder: &Path, lanes: usize, steps: &[Step]) -> f64 {
    let database = rusqlite::Connection::open(folder.join("steps.db")).unwrap();
    let set_up = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
        CREATE TABLE steps (key TEXT, number INTEGER, data TEXT, PRIMARY KEY (key, number))";
    database.execute_batch(set_up).unwrap();
    let database = Mutex::new(database);
    commits_a_second(lanes, steps, |key| {
        let (database, mut number) = (&database, 0);
        move |step| {
            number += 1;
            let json = serde_json::to_string(&step).unwrap();
            let database = database.lock().unwrap();
            let insert = database.prepare_cached("INSERT INTO steps VALUES (?, ?, ?)");
            insert.unwrap().execute((&key, number, json)).unwrap();
        }
    })
}

fn ours(folder: &Path, lanes: usize, steps: &[Step]) -> f64 {
    commits_a_second(lanes, steps, |key| {
        let mut handle = open::<Lane>(&records(folder), &key);
        move |step| handle.commit(step).unwrap()
    })
}

/// The disk's own limit for a file to each key.
fn bare(folder: &Path, lanes: usize, steps: &[Step]) -> f64 {
    commits_a_second(lanes, steps, |key| {
        let mut file = File::create(folder.join(key)).unwrap();
        move |step| {
            file.write_all(&serde_json::to_vec(&step).unwrap()).unwrap();
            file.sync_data().unwrap();
        }
    })
}

/// Each lane is a thread. Opening and ending are not timed.
fn commits_a_second<C: FnMut(Step)>(
    lanes: usize,
    steps: &[Step],
    open: impl Fn(String) -> C + Sync,
) -> f64 {
    let together = Barrier::new(lanes + 1);
    thread::scope(|scope| {
        for lane in 0..lanes {
            let (open, together) = (&open, &together);
            scope.spawn(move || {
                let (mut commit, steps) = (open(format!("job-{lane}")), steps.to_vec());
                together.wait();
                together.wait();
                steps.into_iter().for_each(&mut commit);
                together.wait();
            });
        }
        together.wait();
        let started = Instant::now();
        together.wait();
        together.wait();
        rate(lanes * steps.len(), started)
    })
}

fn growth() {
    println!("\n  steps  unsynced commit, µs  read a step, µs  status, µs  list, µs");
    for (count, rounds) in [(200, 21), (2_000, 9), (20_000, 5), (200_000, 3)] {
        let steps = steps(count);
        let round = |folder: &Path| {
            let (records, owned) = (records(folder), steps.clone());
            let mut handle = open::<Worker>(&records, "job");
            let commit = || owned.into_iter().for_each(|it| handle.commit(it).unwrap());
            let commit = micros_each(count, commit);
            handle.complete().unwrap();
            let often = |ask: &dyn Fn()| micros_each(100, || (0..100).for_each(|_| ask()));
            [
                commit,
                micros_each(count, || drop(records.latest::<Step>("job").unwrap())),
                often(&|| drop(records.status("job").unwrap())),
                often(&|| drop(records.list().unwrap())),
            ]
        };
        let rounds: Vec<_> = (0..rounds).map(|_| in_a_folder(round)).collect();
        let [commit, read, status, list] =
            [0, 1, 2, 3].map(|at| median(rounds.iter().map(|it| it[at])));
        println!("{count:7} {commit:20.1} {read:16.1} {status:11.0} {list:9.0}");
    }
}

/// An engine that saves its whole state after each step.
fn snapshots() {
    let snapshot = steps(450);
    in_a_folder(|folder| {
        let (mut handle, mut largest) = (open::<Lane>(&records(folder), "job"), 0);
        let each = micros_each(100, || {
            for _ in 0..100 {
                handle.replace(snapshot.clone()).unwrap();
                let files = fs::read_dir(folder).unwrap();
                largest = largest.max(files.map(|it| it.unwrap().metadata().unwrap().len()).sum());
            }
        });
        let size = serde_json::to_vec(&snapshot).unwrap().len();
        println!(
            "\n100 snapshots of {size} bytes: {each:.0} µs each, at most {largest} bytes stored"
        );
    });
}

fn micros_each(count: usize, work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    1e6 / rate(count, started)
}

fn in_a_folder<T>(run: impl FnOnce(&Path) -> T) -> T {
    run(tempfile::tempdir().unwrap().path())
}

fn records(folder: &Path) -> Records {
    Records::new(FolderStore::open(folder).unwrap())
}

fn open<L: LaneType>(records: &Records, key: &str) -> Handle<Step, L> {
    records.open(key).unwrap().start_fresh().unwrap()
}
