//! Carrying on, starting fresh, seeding, compacting and removing.

use lane_types::ResumeAuthority::{Own, Parent};
use lane_types::durability::{Ending, Error, Found, Opened};

use super::*;

on_every_store!(
    an_own_lane_carries_on_or_starts_fresh_and_earlier_attempts_stay_readable,
    leftovers_hold_the_key_and_change_nothing_until_the_lane_chooses,
    replacing_the_transcript_keeps_the_count_of_steps,
    an_old_frame_is_never_taken_for_the_current_one,
    only_the_latest_frame_is_a_seed,
    workers_that_race_for_a_job_run_it_once,
    a_deleted_key_is_as_good_as_new,
    steps_of_another_type_bar_carrying_on_and_not_starting_fresh,
);

fn an_own_lane_carries_on_or_starts_fresh_and_earlier_attempts_stay_readable(records: &Records) {
    commit_all(&mut begin(records, Own), [1, 2]);

    let found = leftovers(records);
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
    commit_all(&mut leftovers(records).start_fresh().unwrap(), [9]);

    let transcript = |attempt| ended::<u32>(records.frame(KEY, attempt).unwrap()).transcript;
    assert_eq!(
        [1, 2, 3].map(transcript),
        [vec![1, 2], vec![1, 2, 3], vec![9]]
    );
    assert_eq!(
        listed(records),
        [(1, 2, "dropped"), (2, 3, "completed"), (3, 1, "dropped")]
    );
}

fn leftovers_hold_the_key_and_change_nothing_until_the_lane_chooses(records: &Records) {
    drop(begin::<u32>(records, Own));
    let undecided = leftovers::<u32>(records);
    assert!(matches!(
        records.open::<u32, Lane>(KEY),
        Err(Error::Busy { .. })
    ));
    drop(undecided);
    assert_eq!(listed(records), [(1, 0, "dropped")]);
}

fn replacing_the_transcript_keeps_the_count_of_steps(records: &Records) {
    let mut point = begin(records, Own);
    commit_all(&mut point, [1, 2, 3]);
    point.replace(vec![6]).unwrap();
    commit_all(&mut point, [4]);
    drop(point);
    let point = leftovers::<u32>(records).carry_on().unwrap();
    assert_eq!((point.steps(), point.transcript()), (4, &[6, 4][..]));
}

fn an_old_frame_is_never_taken_for_the_current_one(records: &Records) {
    assert_eq!(records.latest::<u32>(KEY).unwrap(), Found::Absent);
    begin::<u32>(records, Parent).complete().unwrap();
    assert_eq!(records.frame::<u32>(KEY, 2).unwrap(), Found::Absent);

    let (_writer, reader) = read::<u32, Child>(records);
    assert!(!reader.has_ended());
    assert!(matches!(records.latest::<u32>(KEY), Ok(Found::Running(it)) if it.attempt == 2));
}

fn only_the_latest_frame_is_a_seed(records: &Records) {
    let (mut writer, reader) = read::<_, Worker>(records);
    commit_all(&mut writer, [1, 2]);
    drop(writer);
    let mut first = reader.wait().unwrap();

    first.transcript = vec![12];
    let seeded = leftovers_of::<_, Worker>(records, KEY).seeded(&first);
    commit_all(&mut seeded.unwrap().carry_on().unwrap(), [3]);
    let second = latest::<u32>(records);
    assert_eq!(
        (second.attempt, second.steps, second.transcript),
        (2, 3, vec![12, 3])
    );

    drop(fresh::<u32, Worker>(records, "another key"));
    for key in [KEY, "another key"] {
        let stale = leftovers_of::<_, Worker>(records, key).seeded(&first);
        assert!(matches!(stale, Err(Error::StaleFrame { attempt: 1, .. })));
    }
}

fn workers_that_race_for_a_job_run_it_once(records: &Records) {
    let work = || {
        for job in 0..30 {
            match records.open::<u32, Worker>(&job.to_string()) {
                Ok(Opened::Fresh(handle)) => handle.complete().unwrap(),
                Ok(Opened::Leftovers(it)) => assert_eq!(it.last().ending, Some(Ending::Completed)),
                Err(error) => assert!(matches!(error, Error::Busy { .. }), "{error}"),
            }
        }
    };
    std::thread::scope(|scope| drop([(); 4].map(|()| scope.spawn(work))));
    assert_eq!(listed(records), [(1, 0, "completed"); 30]);
}

fn a_deleted_key_is_as_good_as_new(records: &Records) {
    let running = begin::<u32>(records, Own);
    assert!(matches!(records.delete(KEY), Err(Error::Busy { .. })));
    drop(running);
    assert!(records.delete(KEY).unwrap() && !records.delete(KEY).unwrap());
    assert_eq!(records.latest::<u32>(KEY).unwrap(), Found::Absent);
    assert_eq!(begin::<u32>(records, Parent).attempt(), 1);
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
        records.open::<u32, Child>(KEY),
        Err(Error::NotOwner { .. })
    ));
    let reopened = records.open::<u32, Lane>(KEY).unwrap();
    assert!(matches!(reopened, Opened::Fresh(point) if point.attempt() == 5));
}

fn steps_of_another_type_bar_carrying_on_and_not_starting_fresh(records: &Records) {
    commit_all(&mut begin(records, Own), [1]);
    let refused = leftovers::<String>(records).carry_on().unwrap_err();
    assert!(
        matches!(refused, Error::StepType { line: 3, .. }),
        "{refused}"
    );
    assert_eq!(
        leftovers::<String>(records)
            .start_fresh()
            .unwrap()
            .attempt(),
        2
    );
}
