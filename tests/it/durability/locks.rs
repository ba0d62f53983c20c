//! One writer for each key, whom no reader and no new process gets in the way of.

use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, thread};

use lane_types::ResumeAuthority::{Own, Parent};
use lane_types::durability::{Error, FolderStore, Records};

use super::watched::Watched;
use super::*;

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
        let refused = second.open::<u32, Lane>(KEY).unwrap_err();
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

#[test]
fn removing_the_files_that_hold_no_data_costs_no_step_and_lets_no_second_writer_in() {
    let folder = Folder::new();
    let mut first = begin(&folder.records, Own);
    commit_all(&mut first, [1]);
    let mut others = folder.files();
    others.retain(|it| *it != folder.file());
    assert_eq!(others.len(), 1);
    fs::remove_file(&others[0]).unwrap();
    let second = folder.records.open::<u32, Lane>(KEY);
    assert!(matches!(second, Err(Error::Busy { .. })));

    let lost = first.commit(2).unwrap_err().error;
    assert!(matches!(&lost, Error::ClaimLost { key, .. } if key == KEY));
    assert!(lost.to_string().contains("retrying will not help"));
    let mut second = leftovers(&folder.records).carry_on().unwrap();
    commit_all(&mut second, [3]);
    assert!(matches!(first.complete(), Err(Error::ClaimLost { .. })));
    second.complete().unwrap();
    assert_eq!(
        listed(&folder.records),
        [(1, 1, "killed"), (2, 2, "completed")]
    );
    assert_eq!(latest::<u32>(&folder.records).transcript, [1, 3]);
}

#[test]
fn writers_that_race_with_a_cleaner_keep_every_acknowledged_step() {
    let folder = Folder::new();
    drop(begin::<u32>(&folder.records, Own));
    let lock_file = folder.file().with_extension("lock");
    let clean = || {
        let _ = fs::remove_file(&lock_file);
        thread::sleep(Duration::from_millis(1));
    };
    let commit = |step| match folder.records.open::<u32, Lane>(KEY)? {
        Opened::Leftovers(leftovers) => Ok(leftovers.carry_on()?.commit(step)?),
        Opened::Fresh(_) => panic!("the record is gone"),
    };
    let write = |steps: std::ops::Range<u32>| {
        for step in steps {
            while let Err(error) = commit(step) {
                assert!(matches!(
                    error,
                    Error::Busy { .. } | Error::ClaimLost { .. }
                ));
            }
        }
    };
    despite(clean, || {
        thread::scope(|scope| drop([0..20, 20..40].map(|it| scope.spawn(|| write(it)))));
    });
    let mut kept = latest::<u32>(&folder.records).transcript;
    kept.sort_unstable();
    assert_eq!(kept, (0..40).collect::<Vec<_>>());
}

#[test]
fn a_record_that_is_replaced_under_its_writer_is_left_alone() {
    let folder = Folder::new();
    let mut writer = begin(&folder.records, Own);
    let copy = folder.dir.path().join("copy");
    fs::copy(folder.file(), &copy).unwrap();
    fs::rename(copy, folder.file()).unwrap();
    let lost = writer.commit(1).unwrap_err().error;
    assert!(matches!(lost, Error::ClaimLost { .. }));
    assert_eq!(listed(&folder.records), [(1, 0, "killed")]);
}

#[test]
fn deleting_beside_an_opener_takes_nothing_from_a_live_writer() {
    let folder = Folder::new();
    let records = &folder.records;
    let delete = || {
        assert!(matches!(
            records.delete(KEY),
            Ok(_) | Err(Error::Busy { .. })
        ));
    };
    despite(delete, || {
        let open = || records.open::<u32, Lane>(KEY).and_then(Opened::start_fresh);
        let opened =
            std::iter::repeat_with(open).filter(|it| !matches!(it, Err(Error::Busy { .. })));
        for handle in opened.take(60) {
            let mut handle = handle.unwrap();
            commit_all(&mut handle, [1]);
            let status = records.status(KEY).unwrap().unwrap();
            assert_eq!((status.steps, status.ending), (1, None));
            handle.complete().unwrap();
        }
    });
    records.delete(KEY).unwrap();
    assert_eq!(folder.files(), [] as [PathBuf; 0]);
}
