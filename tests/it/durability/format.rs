//! Version 3 of the file format, pinned by samples, and version 2 before it.

use lane_types::ResumeAuthority::Own;
use serde_json::Value;

use super::*;

/// What `KEY`'s record is stored under.
pub(super) const NAME: &str = "job_5e8c9902207afaeb7120430c585a445f";
pub(super) const SAMPLE: &str = include_str!("record-v3.jsonl");
pub(super) const SAMPLE_2: &str = include_str!("record-v2.jsonl");

/// Each version's sample holds the same attempts.
pub(super) fn assert_is_the_sample(folder: &Folder) {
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
fn each_sample_opens_and_so_does_its_compacted_form() {
    let versions = [
        (SAMPLE_2, include_str!("record-v2-compacted.jsonl")),
        (SAMPLE, include_str!("record-v3-compacted.jsonl")),
    ];
    for (original, compacted) in versions {
        let original = Folder::holding(original.as_bytes());
        let compacted = Folder::holding(compacted.as_bytes());
        assert_is_the_sample(&original);
        assert_eq!(
            listed(&compacted.records),
            [(2, 4, "completed"), (3, 1, "dropped")]
        );
        for attempt in [2, 3] {
            let frame = |folder: &Folder| folder.records.frame::<u32>(KEY, attempt).unwrap();
            assert_eq!(frame(&compacted), frame(&original));
        }
    }
}

#[test]
fn a_sample_with_no_attempt_left_still_says_that_it_was_given_up() {
    let folder = Folder::holding(include_bytes!("record-v3-emptied.jsonl"));
    let backlog = folder.records.backlog::<Lane>([KEY]);
    assert_eq!(backlog.next_key().unwrap(), None);
    assert_eq!(
        backlog.unfinished()[0].why.to_string(),
        "was given up: cancelled"
    );
    assert_eq!(begin::<u32>(&folder.records, Own).attempt(), 5);
}

/// A rewrite could pass a server's limit on one write.
#[test]
fn version_2_is_added_to_without_a_rewrite() {
    let folder = Folder::holding(SAMPLE_2.as_bytes());
    leftovers::<u32>(&folder.records)
        .give_up("cancelled")
        .unwrap();
    let text = fs::read_to_string(folder.file()).unwrap();
    let added = text.strip_prefix(SAMPLE_2).unwrap();
    assert!(
        added
            .lines()
            .all(|line| line.starts_with(r#"{"version":3,"#))
    );
    assert!(added.ends_with("{\"end\":{\"ending\":\"given_up\",\"reason\":\"cancelled\"}}}\n"));
    assert_eq!(latest::<u32>(&folder.records).transcript, [50]);
}

#[test]
fn the_writer_still_writes_version_3() {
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
    let timeless = |line| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        for varying in ["/sum", "/at", "/entry/mark/progress/times"] {
            line.pointer_mut(varying).map(Value::take);
        }
        line
    };
    let [written_lines, sample] = [&written, SAMPLE].map(|it| it.lines().map(timeless));
    assert!(written_lines.eq(sample), "{written}");
}

#[test]
fn a_record_that_an_editor_saved_reads_the_same_and_can_be_added_to() {
    for sample in [version_1::SAMPLE, SAMPLE_2, SAMPLE] {
        for saved in [
            format!("\u{feff}{sample}"),
            sample.replace('\n', "\r\n"),
            sample.replace('\n', " \n\n"),
            sample.trim_end().into(),
        ] {
            let folder = Folder::holding(saved.as_bytes());
            assert_is_the_sample(&folder);
            commit_all(&mut leftovers(&folder.records).carry_on().unwrap(), [51]);
            folder.records.remove_through(KEY, 1).unwrap();
            assert_eq!(latest::<u32>(&folder.records).transcript, [50, 51]);
        }
    }
}
