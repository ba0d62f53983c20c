//! A power cut's hole in unsynced steps costs those steps. In anything synced it is damage.

use std::ops::Range;

use lane_types::ResumeAuthority::{Own, Redispatch};
use lane_types::durability::{Error, Store};

use super::*;

const PAGE: usize = 4096;

fn step(number: usize) -> String {
    format!("{number:1000}")
}

/// The record of an attempt with this many steps, as it is just before its ending and after it.
fn written(authority: ResumeAuthority, steps: usize) -> [Vec<u8>; 2] {
    let folder = Folder::new();
    let mut handle = begin(&folder.records, authority);
    (1..=steps).for_each(|it| handle.commit(step(it)).unwrap());
    let store = FolderStore::open(&folder.dir).unwrap();
    let unended = store.read(format::NAME).unwrap().unwrap();
    handle.complete().unwrap();
    [unended, fs::read(folder.file()).unwrap()]
}

fn with_hole(record: &[u8], hole: Range<usize>) -> Folder {
    let mut bytes = record.to_vec();
    bytes[hole].fill(0);
    Folder::holding(&bytes)
}

fn assert_is_damage(folder: &Folder) {
    let before = fs::read(folder.file()).unwrap();
    let read = folder.records.latest::<serde_json::Value>(KEY);
    assert!(matches!(read, Err(Error::Damaged { .. })), "{read:?}");
    let opened = folder.records.open::<String, Worker>(KEY);
    assert!(matches!(opened, Err(Error::Damaged { .. })));
    assert!(fs::read(folder.file()).unwrap() == before);
}

#[test]
fn a_hole_in_any_unsynced_page_reads_as_killed_and_is_redispatched() {
    let [record, _] = written(Redispatch, 60);
    for start in (PAGE..record.len() - 2 * PAGE).step_by(PAGE) {
        let folder = with_hole(&record, start..start + PAGE);
        let sound = &record[..=record[..start].iter().rposition(|&it| it == b'\n').unwrap()];
        let kept = str::from_utf8(sound)
            .unwrap()
            .matches(r#"{"step":"#)
            .count();

        let frame = latest::<String>(&folder.records);
        assert_eq!(frame.transcript, (1..=kept).map(step).collect::<Vec<_>>());
        assert_eq!(listed(&folder.records), [(1, kept as u64, "killed")]);
        let torn = frame.torn.unwrap();
        assert_eq!(
            (torn.bytes, torn.last_step),
            (record.len() - sound.len(), Some(60))
        );
        assert!(torn.lines >= 60 - kept, "{torn}");
        assert!(torn.to_string().contains("up to step 60"), "{torn}");

        let mut next = redispatch(&folder.records);
        next.commit(step(kept + 1)).unwrap();
        next.complete().unwrap();
        assert_eq!(latest::<String>(&folder.records).transcript.len(), kept + 1);
        assert_eq!(ended(folder.records.frame(KEY, 1).unwrap()), frame);
    }
}

#[test]
fn a_hole_in_what_was_synced_is_damage() {
    let ([own, _], [unended, completed]) = (written(Own, 30), written(Redispatch, 30));
    let redispatched = Folder::holding(&unended);
    let next = redispatch::<String>(&redispatched.records);
    let continued = fs::read(redispatched.file()).unwrap();
    drop(next);
    // A frame writer syncs once for each mebibyte.
    let [long, _] = written(Redispatch, 1100);
    for record in [&own, &completed, &continued, &long] {
        assert_is_damage(&with_hole(record, PAGE..2 * PAGE));
    }

    let last_but_one = own.len() - 2000;
    assert_is_damage(&with_hole(&own, last_but_one..last_but_one + 500));
    let late = with_hole(&long, long.len() - 9 * PAGE..long.len() - 8 * PAGE);
    assert!(matches!(
        listed(&late.records)[..],
        [(1, 1060..1080, "killed")]
    ));
}

#[test]
fn a_hole_in_the_synced_start_of_an_attempt_is_not_blamed_on_the_one_before() {
    let [first, _] = written(Redispatch, 3);
    let folder = Folder::holding(&first);
    let mut second = redispatch(&folder.records);
    let begun = fs::read(folder.file()).unwrap().len();
    (4..9).for_each(|it| second.commit(step(it)).unwrap());
    let record = fs::read(folder.file()).unwrap();
    assert_is_damage(&with_hole(&record, first.len()..begun));
}

#[test]
fn a_hole_in_a_long_beginning_or_ending_that_was_never_acknowledged_drops_only_that() {
    let folder = Folder::new();
    let (mut first, reader) = read::<String, Worker>(&folder.records);
    first.commit(step(1)).unwrap();
    first.fail("x".repeat(30_000)).unwrap();
    let ended = fs::read(folder.file()).unwrap();
    let torn_ending = with_hole(&ended, PAGE..2 * PAGE);
    assert_eq!(listed(&torn_ending.records), [(1, 1, "killed")]);

    let mut seed = reader.wait().unwrap();
    seed.transcript = (0..30).map(step).collect();
    let seeded = leftovers_of::<_, Worker>(&folder.records, KEY).seeded(&seed);
    let _second = seeded.unwrap().carry_on().unwrap();
    let begun = fs::read(folder.file()).unwrap();
    let torn_beginning = with_hole(&begun, begun.len() - 2 * PAGE..begun.len() - PAGE);
    assert_eq!(listed(&torn_beginning.records), [(1, 1, "failed")]);
    assert_eq!(
        latest::<String>(&torn_beginning.records).transcript,
        [step(1)]
    );
}

#[test]
fn version_1_follows_the_same_rule() {
    let stored = version_1::stored();
    let file = version_1::file_of(&stored, "unsynced");
    let mut bytes = fs::read(&file).unwrap();
    bytes[370..410].fill(0);
    fs::write(&file, bytes).unwrap();
    let leftovers = leftovers_of::<u32, Worker>(&stored.records, "unsynced");
    assert_eq!(leftovers.last().torn.unwrap().last_step, Some(6));
    assert_eq!(leftovers.carry_on().unwrap().transcript(), [1, 2]);

    let own: String = version_1::SAMPLE.split_inclusive('\n').take(4).collect();
    assert_is_damage(&with_hole(own.as_bytes(), 220..240));
}
