//! Resume points, frames and their stores.

mod attempts;
mod damage;
mod endings;
mod failed_writes;
mod format;
mod fuzz;
mod keys;
mod kill;
mod locks;
mod readers;
mod stores;
mod watched;

use std::fs;
use std::path::PathBuf;

use lane_types::ResumeAuthority;
use lane_types::durability::{
    Ending, FolderStore, Found, Frame, Handle, Leftovers, MemoryStore, Opened, Records, Step,
};
use tempfile::TempDir;

const KEY: &str = "job";
const LANE: &str = "lane";

/// A folder store that is removed when the test ends.
struct Folder {
    dir: TempDir,
    records: Records,
}

impl Folder {
    fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let records = Records::new(FolderStore::open(dir.path()).unwrap());
        Self { dir, records }
    }

    /// The file of `KEY`'s record.
    fn file(&self) -> PathBuf {
        self.dir.path().join(format::NAME).with_extension("jsonl")
    }

    fn holding(bytes: &[u8]) -> Self {
        let folder = Self::new();
        fs::write(folder.file(), bytes).unwrap();
        folder
    }
}

fn in_memory() -> Records {
    Records::new(MemoryStore::default())
}

/// Begins a fresh attempt under `KEY`, for tests that read its frame from the store.
fn begin<S: Step>(records: &Records, authority: ResumeAuthority) -> Handle<S> {
    match authority {
        ResumeAuthority::Own => match records.own(KEY, LANE).unwrap() {
            Opened::Fresh(point) => point.into_any(),
            Opened::Leftovers(leftovers) => leftovers.start_fresh().unwrap().into_any(),
        },
        ResumeAuthority::Parent => records.parent(KEY, LANE).unwrap().0.into_any(),
        ResumeAuthority::Redispatch => records.redispatch(KEY, LANE).unwrap().0.into_any(),
    }
}

fn commit_all<A>(handle: &mut Handle<u32, A>, steps: impl IntoIterator<Item = u32>) {
    for step in steps {
        handle.commit(step).unwrap();
    }
}

fn leftovers<S: Step>(records: &Records) -> Leftovers<S> {
    match records.own(KEY, LANE).unwrap() {
        Opened::Leftovers(leftovers) => leftovers,
        Opened::Fresh(_) => panic!("there are no leftovers"),
    }
}

fn ended<S>(found: Found<S>) -> Frame<S> {
    match found {
        Found::Ended(frame) => frame,
        Found::Absent => panic!("the attempt is absent"),
        Found::Running(_) => panic!("the attempt is running"),
    }
}

fn latest<S: Step>(records: &Records) -> Frame<S> {
    ended(records.latest(KEY).unwrap())
}

/// Each attempt's number, steps and ending.
fn listed(records: &Records) -> Vec<(u64, u64, &'static str)> {
    let listing = records.list().unwrap();
    assert!(listing.unreadable.is_empty(), "{:?}", listing.unreadable);
    let name = |ending: Option<Ending>| ending.map_or("running", |it| it.name());
    let attempts = listing.attempts.into_iter();
    attempts
        .map(|it| (it.attempt, it.steps, name(it.ending)))
        .collect()
}
