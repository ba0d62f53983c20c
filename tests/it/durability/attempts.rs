//! Carrying on, starting fresh, seeding, compacting and removing.

use lane_types::ResumeAuthority::{Own, Parent};
use lane_types::durability::{Ending, Error, Found, Opened};

use super::{Folder, KEY, LANE, begin, commit_all, ended, in_memory, latest, leftovers, listed};

#[test]
fn an_own_lane_carries_on_or_starts_fresh_and_earlier_attempts_stay_readable() {
    let Folder { dir: _dir, records } = Folder::new();
    commit_all(&mut begin(&records, Own), [1, 2]);

    let found = leftovers(&records);
    assert_eq!(
        (found.last().steps, &found.last().ending),
        (2, &Some(Ending::Dropped))
    );
    let mut point = found.carry_on().unwrap();
    assert_eq!(
        (point.attempt(), point.steps(), point.transcript()),
        (2, 2, &[1, 2][..])
    );
    commit_all(&mut point, [3]);
    point.complete().unwrap();
    commit_all(&mut leftovers(&records).start_fresh().unwrap(), [9]);

    let transcript = |attempt| ended::<u32>(records.frame(KEY, attempt).unwrap()).transcript;
    assert_eq!(
        [1, 2, 3].map(transcript),
        [vec![1, 2], vec![1, 2, 3], vec![9]]
    );
    assert_eq!(
        listed(&records),
        [(1, 2, "dropped"), (2, 3, "completed"), (3, 1, "dropped")]
    );
}

#[test]
fn leftovers_hold_the_key_and_change_nothing_until_the_lane_chooses() {
    let records = in_memory();
    drop(begin::<u32>(&records, Own));
    let undecided = leftovers::<u32>(&records);
    assert!(matches!(
        records.own::<u32>(KEY, LANE),
        Err(Error::Busy { .. })
    ));
    drop(undecided);
    assert_eq!(listed(&records), [(1, 0, "dropped")]);
}

#[test]
fn replacing_the_transcript_keeps_the_count_of_steps() {
    let records = in_memory();
    let mut point = begin(&records, Own);
    commit_all(&mut point, [1, 2, 3]);
    point.replace(vec![6]).unwrap();
    commit_all(&mut point, [4]);
    drop(point);
    let point = leftovers::<u32>(&records).carry_on().unwrap();
    assert_eq!((point.steps(), point.transcript()), (4, &[6, 4][..]));
}

#[test]
fn an_old_frame_is_never_taken_for_the_current_one() {
    let records = in_memory();
    assert_eq!(records.latest::<u32>(KEY).unwrap(), Found::Absent);
    begin::<u32>(&records, Parent).complete().unwrap();
    assert_eq!(records.frame::<u32>(KEY, 2).unwrap(), Found::Absent);

    let (_writer, reader) = records.parent::<u32>(KEY, LANE).unwrap();
    assert!(!reader.has_ended());
    assert!(matches!(records.latest::<u32>(KEY), Ok(Found::Running(it)) if it.attempt == 2));
}

#[test]
fn a_supervisor_seeds_the_next_attempt_from_the_latest_frame_only() {
    let records = in_memory();
    let (mut writer, reader) = records.redispatch(KEY, LANE).unwrap();
    commit_all(&mut writer, [1, 2]);
    drop(writer);
    let first = reader.wait().unwrap();

    let (mut writer, reader) = records.redispatch_from(&first).unwrap();
    commit_all(&mut writer, [3]);
    drop(writer);
    let second = reader.wait().unwrap();
    assert_eq!(
        (second.attempt, second.steps, &second.transcript[..]),
        (2, 3, &[1, 2, 3][..])
    );
    assert_eq!(second, latest(&records));

    let stale = records.redispatch_from(&first).unwrap_err();
    assert!(
        matches!(stale, Error::StaleFrame { attempt: 1, .. }),
        "{stale}"
    );
    let (unseeded, _reader) = records.redispatch::<u32>(KEY, LANE).unwrap();
    assert_eq!((unseeded.attempt(), unseeded.steps()), (3, 0));
}

#[test]
fn a_parents_frame_seeds_nothing() {
    let records = in_memory();
    drop(begin::<u32>(&records, Parent));
    let refused = records
        .redispatch_from(&latest::<u32>(&records))
        .unwrap_err();
    assert!(
        matches!(
            refused,
            Error::NotOwner {
                authority: Parent,
                ..
            }
        ),
        "{refused}"
    );
}

#[test]
fn removal_keeps_later_attempts_whole_and_never_frees_a_number() {
    let folder = Folder::new();
    let records = &folder.records;
    commit_all(&mut begin(records, Own), [111_111_111]);
    commit_all(&mut begin(records, Own), [1, 2]);
    commit_all(&mut leftovers(records).carry_on().unwrap(), [3]);
    let mut running = leftovers(records).carry_on().unwrap();
    commit_all(&mut running, [4]);
    assert!(matches!(
        records.remove_through(KEY, 1),
        Err(Error::Busy { .. })
    ));
    drop(running);

    let before = [3, 4].map(|attempt| records.frame::<u32>(KEY, attempt).unwrap());
    records.remove_through(KEY, 2).unwrap();
    assert_eq!(
        [3, 4].map(|attempt| records.frame(KEY, attempt).unwrap()),
        before
    );
    assert_eq!(records.frame::<u32>(KEY, 2).unwrap(), Found::Absent);
    assert!(
        !std::fs::read_to_string(folder.file())
            .unwrap()
            .contains("111111111")
    );

    records.remove_through(KEY, u64::MAX).unwrap();
    records.remove_through("never used", 1).unwrap();
    assert_eq!(listed(records), []);
    assert!(matches!(
        records.parent::<u32>(KEY, LANE),
        Err(Error::NotOwner { .. })
    ));
    let reopened = records.own::<u32>(KEY, LANE).unwrap();
    assert!(matches!(reopened, Opened::Fresh(point) if point.attempt() == 5));
}

#[test]
fn steps_of_another_type_bar_carrying_on_and_not_starting_fresh() {
    let records = in_memory();
    commit_all(&mut begin(&records, Own), [1]);
    let refused = leftovers::<String>(&records).carry_on().unwrap_err();
    assert!(
        matches!(refused, Error::StepType { line: 3, .. }),
        "{refused}"
    );
    assert_eq!(
        leftovers::<String>(&records)
            .start_fresh()
            .unwrap()
            .attempt(),
        2
    );
}
