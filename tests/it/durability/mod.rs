//! Resume points, frames and their stores.

/// Makes each of these functions of a `&Records` a test on every kind of store.
macro_rules! on_every_store {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn in_memory() {
                super::$test(&crate::durability::in_memory());
            }

            #[test]
            fn in_a_folder() {
                super::$test(&crate::durability::Folder::new().records);
            }

            #[cfg(all(unix, feature = "postgres"))]
            #[test]
            #[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
            fn in_postgres() {
                super::$test(&crate::durability::postgres::served().1);
            }
        }
    )*};
}

mod attempts;
mod awaited;
mod backlog;
mod backups;
mod changed_steps;
mod child;
mod copies;
mod damage;
mod descriptors;
mod endings;
mod failed_syncs;
mod failed_writes;
mod flawed_stores;
mod format;
mod fuzz;
mod holes;
mod keys;
mod kill;
mod large_steps;
mod locks;
mod owners;
#[cfg(feature = "postgres")]
pub(crate) mod postgres;
mod readers;
mod rescue;
mod space;
mod status;
mod steps;
mod stores;
mod tabs;
mod version_1;
mod watched;

use std::path::PathBuf;
use std::{fs, time::Duration};

use lane_tests::durability::turn::lanes::{Child, Lane, Worker};
use lane_types::durability::{
    Ending, FolderStore, Found, Frame, FrameReader, Handle, Leftovers, MemoryStore, Opened,
    Records, Step,
};
use lane_types::{LaneType, ResumeAuthority};
use tempfile::TempDir;

const KEY: &str = "job";

/// Long enough for anything that is bound to happen, on a loaded machine.
const PATIENCE: Duration = Duration::from_secs(120);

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

    fn len(&self) -> u64 {
        fs::metadata(self.file()).unwrap().len()
    }

    fn files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.dir).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}

fn in_memory() -> Records {
    Records::new(MemoryStore::default())
}

fn fresh<S: Step, L: LaneType>(records: &Records, key: &str) -> Handle<S, L> {
    records.open(key).unwrap().start_fresh().unwrap()
}

/// Begins a fresh attempt under `KEY`, on the lane that has this authority.
fn begin<S: Step>(records: &Records, authority: ResumeAuthority) -> Handle<S> {
    match authority {
        ResumeAuthority::Own => fresh::<S, Lane>(records, KEY).into_any(),
        ResumeAuthority::Parent => fresh::<S, Child>(records, KEY).into_any(),
        ResumeAuthority::Redispatch => fresh::<S, Worker>(records, KEY).into_any(),
    }
}

/// Begins a fresh attempt under `KEY`, with a reader.
fn read<S: Step + Clone, L: LaneType>(records: &Records) -> (Handle<S, L>, FrameReader<S>) {
    let mut handle = fresh(records, KEY);
    let reader = handle.reader();
    (handle, reader)
}

fn commit_all<A>(handle: &mut Handle<u32, A>, steps: impl IntoIterator<Item = u32>) {
    for step in steps {
        handle.commit(step).unwrap();
    }
}

fn leftovers<S: Step>(records: &Records) -> Leftovers<S, Lane> {
    leftovers_of(records, KEY)
}

fn leftovers_of<S: Step, L: LaneType>(records: &Records, key: &str) -> Leftovers<S, L> {
    match records.open(key).unwrap() {
        Opened::Leftovers(leftovers) => leftovers,
        Opened::Fresh(_) => panic!("there are no leftovers"),
    }
}

fn redispatch<S: Step>(records: &Records) -> Handle<S, Worker> {
    leftovers_of(records, KEY).carry_on().unwrap()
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
