//! One writer for each key, whom no reader and no new process gets in the way of.

use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, thread};

use lane_types::ResumeAuthority::{Own, Parent};
use lane_types::durability::{Error, FolderStore, Records};

use super::watched::Watched;
use super::{Folder, KEY, LANE, begin, commit_all, in_memory, listed};

/// Runs `work` once, while another thread runs `meddle` again and again.
fn despite(meddle: impl Fn() + Sync, work: impl FnOnce()) {
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                meddle();
            }
        });
        let worked = panic::catch_unwind(panic::AssertUnwindSafe(work));
        done.store(true, Ordering::Relaxed);
        worked.unwrap();
    });
}

fn reopen_often(records: &Records) {
    for _ in 0..100 {
        let mut writer = begin(records, Parent);
        commit_all(&mut writer, [1]);
        writer.complete().unwrap();
    }
}

#[test]
fn a_second_writer_is_refused_until_the_first_ends() {
    let folder = Folder::new();
    let second_connection = Records::new(FolderStore::open(folder.dir.path()).unwrap());
    let memory = in_memory();
    for (first, second) in [(&folder.records, &second_connection), (&memory, &memory)] {
        let mut point = begin(first, Own);
        let refused = second.own::<u32>(KEY, LANE).unwrap_err();
        assert!(matches!(refused, Error::Busy { key } if key == KEY));
        commit_all(&mut point, [1]);
        assert_eq!(listed(second), [(1, 1, "running")]);
        drop(point);
        assert_eq!(begin::<u32>(second, Own).attempt(), 2);
    }
}

#[test]
fn listing_neither_refuses_a_writer_nor_takes_it_for_dead() {
    let Folder { dir: _dir, records } = Folder::new();
    let list = || {
        for attempt in listed(&records) {
            assert!(
                matches!(attempt, (_, _, "running") | (_, 1, "completed")),
                "{attempt:?}"
            );
        }
    };
    despite(list, || reopen_often(&records));
}

#[test]
fn spawning_processes_does_not_keep_a_key_locked() {
    let Folder { dir: _dir, records } = Folder::new();
    let spawn = || {
        let mut engine = crate::engine();
        engine.arg("--help").stdout(Stdio::null()).status().unwrap();
    };
    despite(spawn, || reopen_often(&records));
}

#[test]
fn a_writer_that_ends_in_the_middle_of_a_listing_is_not_killed() {
    let (store, records) = Watched::new();
    let point = begin::<u32>(&records, Own);
    store.controls().before_probe = Some(Box::new(|| point.complete().unwrap()));
    assert_eq!(listed(&records), [(1, 0, "completed")]);
}

#[test]
fn a_read_that_overlaps_a_write_reports_neither_damage_nor_a_torn_line() {
    let (store, records) = Watched::new();
    let _point = begin::<u32>(&records, Own);
    for seen in ["{\"version\":1,\"su", "{\"versiersion\":1\n"] {
        store.controls().splice = seen.into();
        let listing = records.list().unwrap();
        assert!(listing.unreadable.is_empty());
        assert_eq!(listing.attempts[0].torn, None);
    }
}
