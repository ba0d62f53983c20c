//! A writer of version 2 kept tabs after its record and wrote over them. Such records still open.

use lane_types::durability::Error;
use serde_json::value::RawValue;

use super::*;

/// As a resume point left it that was killed after 20 steps.
const KILLED: &str = include_str!("record-v2-tabs.jsonl");

/// Where the line of the last step starts and ends.
fn last_line() -> std::ops::Range<usize> {
    let end = KILLED.rfind('\n').unwrap();
    KILLED[..end].rfind('\n').unwrap() + 1..end + 1
}

#[test]
fn a_killed_writers_tabs_are_not_a_torn_line_however_an_editor_saves_them() {
    assert!(KILLED.ends_with("\t\t"));
    let with_a_last_break = format!("{KILLED}\n");
    let saved = [
        KILLED.into(),
        KILLED.trim_end().into(),
        KILLED.replace('\t', "    "),
        with_a_last_break.replace('\n', "\r\n"),
        with_a_last_break,
    ];
    for (form, file) in saved.iter().enumerate() {
        let left = Folder::holding(file.as_bytes());
        let frame = latest::<u32>(&left.records);
        assert_eq!((frame.steps, frame.torn), (20, None), "{form}");
        let mut next = leftovers(&left.records).carry_on().unwrap();
        commit_all(&mut next, [21]);
        next.complete().unwrap();

        assert_eq!(
            latest::<u32>(&left.records).transcript,
            (1..=21).collect::<Vec<_>>()
        );
        assert_eq!(
            listed(&left.records),
            [(1, 20, "killed"), (2, 21, "completed")]
        );
        assert!(fs::read(left.file()).unwrap().ends_with(b"}\n"));
    }
}

/// The disk may have stored any part of the last commit, and left tabs in the rest.
#[test]
fn a_power_cut_during_a_commit_over_tabs_costs_only_that_commit() {
    let line = last_line();
    for cut in line.start + 1..line.end - 2 {
        for lost in [line.start..cut, cut..line.end] {
            let mut file = KILLED.as_bytes().to_vec();
            file[lost.clone()].fill(b'\t');
            let left = Folder::holding(&file);
            let torn = latest::<u32>(&left.records).torn.unwrap();
            assert!(
                torn.lines == 1 && torn.bytes <= line.len(),
                "{lost:?}: {torn}"
            );
            let next = leftovers::<u32>(&left.records).carry_on().unwrap();
            assert_eq!(next.transcript(), (1..=19).collect::<Vec<_>>(), "{lost:?}");
        }
    }
}

#[test]
fn tabs_in_an_earlier_commit_are_damage() {
    let mut file = KILLED.as_bytes().to_vec();
    file[1000..1050].fill(b'\t');
    let read = Folder::holding(&file).records.latest::<u32>(KEY);
    assert!(matches!(read, Err(Error::Damaged { .. })), "{read:?}");
}

#[test]
fn no_tab_is_written_now_and_one_in_any_line_is_damage() {
    let folder = Folder::holding(KILLED.as_bytes());
    let mut handle = leftovers(&folder.records).carry_on().unwrap();
    commit_all(&mut handle, 21..100);
    let mut file = fs::read(folder.file()).unwrap();
    assert!(!file.contains(&b'\t'));

    let in_the_last_line = file.len() - 20;
    file[in_the_last_line] = b'\t';
    let read = Folder::holding(&file).records.latest::<u32>(KEY);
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
