//! Version 1 of the file format, pinned by a sample.

use std::{fs, iter};

use lane_types::ResumeAuthority::Own;
use lane_types::durability::Ending;
use serde_json::value::RawValue;

use super::{Folder, KEY, begin, commit_all, ended, in_memory, latest, leftovers, listed};

/// What `KEY`'s record is stored under.
pub(super) const NAME: &str = "job_5e8c9902207afaeb7120430c585a445f";
pub(super) const SAMPLE: &str = include_str!("record-v1.jsonl");

fn assert_is_the_sample(folder: &Folder) {
    let attempts = [(1, 2, "failed"), (2, 4, "completed"), (3, 1, "dropped")];
    assert_eq!(listed(&folder.records), attempts);
    let frame = |attempt| ended::<u32>(folder.records.frame(KEY, attempt).unwrap());
    assert_eq!(
        [1, 2, 3].map(|it| frame(it).transcript),
        [vec![10, 20], vec![60, 40], vec![50]]
    );
    let reason = "déjà vu".into();
    assert_eq!(frame(1).ending, Ending::Failed { reason });
    assert_eq!(frame(3).torn, None);
}

#[test]
fn the_version_1_sample_opens() {
    assert_is_the_sample(&Folder::holding(SAMPLE.as_bytes()));
}

#[test]
fn the_writer_still_writes_version_1() {
    let folder = Folder::new();
    let mut point = begin(&folder.records, Own);
    commit_all(&mut point, [10, 20]);
    point.fail("déjà vu").unwrap();
    let mut point = leftovers(&folder.records).carry_on().unwrap();
    commit_all(&mut point, [30]);
    point.replace(vec![60]).unwrap();
    commit_all(&mut point, [40]);
    point.complete().unwrap();
    commit_all(&mut begin(&folder.records, Own), [50]);

    let written = fs::read_to_string(folder.file()).unwrap();
    assert!(written.lines().eq(SAMPLE.lines()), "{written}");
}

#[test]
fn a_record_that_an_editor_saved_reads_the_same_and_can_be_added_to() {
    for saved in [
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', " \n\n"),
        SAMPLE.trim_end().into(),
    ] {
        let folder = Folder::holding(saved.as_bytes());
        assert_is_the_sample(&folder);
        commit_all(&mut leftovers(&folder.records).carry_on().unwrap(), [51]);
        folder.records.remove_through(KEY, 1).unwrap();
        assert_eq!(latest::<u32>(&folder.records).transcript, [50, 51]);
    }
}

#[test]
fn floats_come_back_to_the_bit() {
    let mut random = fastrand::Rng::with_seed(1);
    let floats = iter::repeat_with(|| f64::from_bits(random.u64(..)));
    let floats: Vec<_> = floats.filter(|it| it.is_finite()).take(500).collect();
    let records = in_memory();
    begin(&records, Own).commit(floats.clone()).unwrap();
    assert_eq!(latest::<Vec<f64>>(&records).transcript, [floats]);
}

#[test]
fn a_step_of_raw_json_with_line_breaks_takes_one_line() {
    let records = in_memory();
    let raw = RawValue::from_string("[\n1,\r\n\"a\\nb\"\n]".into()).unwrap();
    begin(&records, Own).commit(raw).unwrap();
    assert_eq!(
        latest::<(u32, String)>(&records).transcript,
        [(1, "a\nb".into())]
    );
}
