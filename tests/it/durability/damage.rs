//! A torn last line is dropped and reported. Anything else is an error that nothing overwrites.

use std::fs;

use lane_types::durability::{Ending, Error};

use super::version_1::SAMPLE;
use super::*;

/// The sample with its line `number` changed.
fn with_line(number: usize, change: impl Fn(&str) -> String) -> String {
    let lines = (1..).zip(SAMPLE.split_inclusive('\n'));
    let lines = lines.map(|(at, line)| {
        if at == number {
            change(line)
        } else {
            line.into()
        }
    });
    lines.collect()
}

#[test]
fn a_record_cut_at_any_byte_gives_a_prefix_of_its_steps_or_an_error() {
    // The latest attempt's transcript, once each line from the second is whole.
    let transcripts: [&[u32]; 12] = [
        &[],
        &[10],
        &[10, 20],
        &[10, 20],
        &[10, 20],
        &[10, 20, 30],
        &[60],
        &[60, 40],
        &[60, 40],
        &[],
        &[50],
        &[50],
    ];
    let ends: Vec<_> = SAMPLE.match_indices('\n').map(|(at, _)| at).collect();
    let folder = Folder::new();
    for cut in 0..=SAMPLE.len() {
        fs::write(folder.file(), &SAMPLE.as_bytes()[..cut]).unwrap();
        let whole = ends.partition_point(|&end| end <= cut);
        let found = folder.records.latest::<u32>(KEY);
        if whole < 2 {
            assert!(
                matches!(found, Err(Error::Damaged { .. })),
                "cut at {cut}: {found:?}"
            );
            continue;
        }
        let frame = ended(found.unwrap());
        assert_eq!(frame.transcript, transcripts[whole - 2], "cut at {cut}");
        let stray = cut.saturating_sub(ends[whole - 1] + 1);
        let torn = frame.torn.map(|torn| (torn.line, torn.bytes));
        assert_eq!(
            torn,
            (stray > 0).then_some((whole + 1, stray)),
            "cut at {cut}"
        );
    }
}

#[test]
fn a_torn_line_is_cut_off_by_the_next_writer_and_stays_reported() {
    let sound: String = SAMPLE.split_inclusive('\n').take(4).collect();
    for tail in [
        "{\"version\":1,\"su",
        "\0\0\0\0",
        "\0\0\0\0\"data\":30}}}\n",
    ] {
        let folder = Folder::holding(format!("{sound}{tail}").as_bytes());
        let found = leftovers(&folder.records);
        let torn = found.last().torn.unwrap();
        assert_eq!((torn.line, torn.lines, torn.bytes), (5, 1, tail.len()));
        commit_all(&mut found.carry_on().unwrap(), [21]);

        let first = ended::<u32>(folder.records.frame(KEY, 1).unwrap());
        assert_eq!((first.ending, first.torn), (Ending::Killed, Some(torn)));
        let second = latest::<u32>(&folder.records);
        assert_eq!((second.transcript, second.torn), (vec![10, 20, 21], None));
    }
}

#[test]
fn damage_names_its_file_and_line_and_nothing_overwrites_it() {
    let gone = |_: &str| String::new();
    let cases = [
        (
            with_line(3, |_| "not JSON\n".into()),
            3,
            "not a line of a record",
        ),
        (with_line(3, |it| it.replace(":10}", ":11}")), 3, "checksum"),
        (
            with_line(13, |it| it.replace("dropped", "completed")),
            13,
            "checksum",
        ),
        (
            with_line(4, |it| it.trim_end().into()),
            4,
            "trailing characters",
        ),
        (with_line(4, |it| it.repeat(2)), 5, "step 2 follows step 2"),
        (with_line(3, gone), 3, "step 2 follows step 0"),
        (
            with_line(4, gone),
            5,
            "steps that this attempt keeps are missing",
        ),
        (with_line(6, gone), 6, "no open attempt"),
        (with_line(1, gone), 1, "its first line is missing"),
        (SAMPLE.repeat(2), 14, "a second record"),
        (String::new(), 1, "it is empty"),
        (
            with_line(1, |it| it.replace("\"version\":1", "\"version\":4")),
            1,
            "format version 4",
        ),
        (
            format!("{SAMPLE}{{\"version\":7,\"sum\":[]}}"),
            14,
            "format version 7",
        ),
    ];
    for (text, line, cause) in cases {
        let folder = Folder::holding(text.as_bytes());
        let records = &folder.records;
        drop(records.open::<u32, Child>("another key").unwrap());
        let mut listing = records.list().unwrap();
        assert_eq!(
            (listing.attempts.len(), listing.unreadable.len()),
            (1, 1),
            "{cause}"
        );

        for error in [
            listing.unreadable.remove(0),
            records.latest::<u32>(KEY).unwrap_err(),
            records.open::<u32, Lane>(KEY).unwrap_err(),
            records.open::<u32, Worker>(KEY).unwrap_err(),
            records.remove_through(KEY, 9).unwrap_err(),
        ] {
            let (message, place) = (error.to_string(), folder.file());
            assert!(
                message.starts_with(&format!("{}:{line}: ", place.display())),
                "{message}"
            );
            assert!(
                message.contains(cause) && !message.contains("at line"),
                "{message}"
            );
        }
        assert_eq!(fs::read_to_string(folder.file()).unwrap(), text);
    }
}

#[test]
fn a_copied_record_is_reported_and_other_files_are_passed_over() {
    let folder = Folder::holding(SAMPLE.as_bytes());
    for name in ["notes.txt", ".DS_Store", "._job.jsonl"] {
        fs::write(folder.dir.path().join(name), "?").unwrap();
    }
    assert_eq!(listed(&folder.records).len(), 3);

    fs::copy(folder.file(), folder.dir.path().join("copy.jsonl")).unwrap();
    let listing = folder.records.list().unwrap();
    assert_eq!(listing.attempts.len(), 3);
    let message = listing.unreadable[0].to_string();
    assert!(
        message.contains("copy.jsonl:1: ") && message.contains("copied"),
        "{message}"
    );
}
