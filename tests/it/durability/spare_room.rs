//! A resume point's file is lengthened ahead of its commits, and nobody but the disk can tell.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use lane_types::durability::{Error, Store};
use serde_json::value::RawValue;

use super::*;

const SECTOR: usize = 512;

/// Numbers, so that a hole in it can leave JSON that still parses.
fn step(number: u32) -> Vec<u32> {
    vec![number; 600]
}

fn running(steps: u32) -> (Folder, Handle<Vec<u32>, Lane>) {
    let folder = Folder::new();
    let mut handle = fresh(&folder.records, KEY);
    (1..=steps).for_each(|it| handle.commit(step(it)).unwrap());
    (folder, handle)
}

/// The file as a kill would leave it, and the length of its record.
fn killed(folder: &Folder) -> (Vec<u8>, usize) {
    let file = fs::read(folder.file()).unwrap();
    let len = file.iter().rposition(|&it| it != b'\t').unwrap() + 1;
    (file, len)
}

#[test]
fn room_is_bounded_is_json_white_space_and_is_gone_with_its_writer() {
    let (folder, mut handle) = running(0);
    let mut most_room = 0;
    for number in 1..=200 {
        handle.commit(step(number)).unwrap();
        let (file, len) = killed(&folder);
        assert!(file.len() - len <= len.min(64 << 10));
        most_room = most_room.max(file.len() - len);
    }
    assert_eq!(most_room, 64 << 10);

    let (file, _) = killed(&folder);
    let mut values = serde_json::Deserializer::from_slice(&file).into_iter::<serde_json::Value>();
    assert!(values.all(|it| it.is_ok()));

    handle.complete().unwrap();
    assert!(fs::read(folder.file()).unwrap().ends_with(b"}\n"));
}

#[test]
fn a_killed_writers_room_is_not_a_torn_line_however_an_editor_saves_it() {
    let (folder, _handle) = running(30);
    let (file, len) = killed(&folder);
    assert!(len < file.len());

    let text = String::from_utf8(file).unwrap();
    let with_a_last_break = format!("{text}\n");
    let saved = [
        text.clone(),
        text.trim_end().into(),
        text.replace('\t', "    "),
        with_a_last_break.replace('\n', "\r\n"),
        with_a_last_break,
    ];
    for (form, file) in saved.iter().enumerate() {
        let left = Folder::holding(file.as_bytes());
        let frame = latest::<Vec<u32>>(&left.records);
        assert_eq!((frame.steps, frame.torn), (30, None), "{form}");
        let mut next = leftovers(&left.records).carry_on().unwrap();
        next.commit(step(31)).unwrap();
        next.complete().unwrap();

        let expected: Vec<_> = (1..=31).map(step).collect();
        assert!(latest::<Vec<u32>>(&left.records).transcript == expected);
        assert!(fs::read(left.file()).unwrap().ends_with(b"}\n"));
    }
}

/// The disk may store any of a commit's sectors and leave the others as they were.
#[test]
fn a_power_cut_during_a_commit_costs_only_that_commit() {
    let (folder, mut handle) = running(20);
    // Enough commits for some to be followed by a mark.
    for number in 21..30 {
        let (_, start) = killed(&folder);
        handle.commit(step(number)).unwrap();
        let (file, end) = killed(&folder);
        let sectors = start / SECTOR..end.div_ceil(SECTOR);
        for lost in 1..1_u32 << sectors.len() {
            let mut file = file.clone();
            for (bit, sector) in sectors.clone().enumerate() {
                if lost >> bit & 1 == 1 {
                    file[start.max(sector * SECTOR)..end.min((sector + 1) * SECTOR)].fill(b'\t');
                }
            }
            let left = Folder::holding(&file);
            let kept = latest::<Vec<u32>>(&left.records).transcript;
            let acknowledged: Vec<_> = (1..number).map(step).collect();
            assert!(kept.starts_with(&acknowledged), "{number} {lost:b}");
            assert_eq!(listed(&left.records), [(1, kept.len() as u64, "killed")]);
            let next = leftovers::<Vec<u32>>(&left.records).carry_on().unwrap();
            assert!(next.transcript() == kept);
        }
    }
}

#[test]
fn the_same_hole_in_an_earlier_commit_is_damage() {
    let (folder, _handle) = running(30);
    let (mut file, len) = killed(&folder);
    file[len / 2..][..SECTOR].fill(b'\t');
    let read = Folder::holding(&file).records.latest::<Vec<u32>>(KEY);
    assert!(matches!(read, Err(Error::Damaged { .. })), "{read:?}");
}

#[test]
fn a_step_with_a_tab_in_its_json_is_stored_without_one() {
    let folder = Folder::new();
    let mut handle = fresh::<Box<RawValue>, Lane>(&folder.records, KEY);
    let step = RawValue::from_string("[1,\t2]".into()).unwrap();
    handle.commit(step).unwrap();
    handle.complete().unwrap();
    assert!(!fs::read(folder.file()).unwrap().contains(&b'\t'));
    let frame = latest::<Box<RawValue>>(&folder.records);
    assert_eq!(frame.transcript[0].get(), "[1,\t2]");
}

#[test]
fn a_reader_beside_the_writer_gets_a_start_of_the_record_and_no_room() {
    let (folder, mut handle) = running(0);
    let store = FolderStore::open(&folder.dir).unwrap();
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            (1..=500).for_each(|it| handle.commit(step(it)).unwrap());
            is_done.store(true, Ordering::SeqCst);
        });
        let mut before = Vec::new();
        while !is_done.load(Ordering::SeqCst) {
            let read = store.read(format::NAME).unwrap().unwrap();
            assert!(read.starts_with(&before) && !read.contains(&b'\t'));
            before = read;
        }
    });
}
