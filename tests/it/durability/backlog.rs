//! A backlog hands out each key until it is settled or set aside, and then ends.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, thread};

use futures_lite::future::block_on;
use lane_types::durability::{Backlog, Error, WhyUnfinished};

use super::watched::Watched;
use super::*;

on_every_store!(
    it_passes_over_completed_keys_and_waits_for_running_ones,
    a_settled_key_stays_settled_after_a_restart_and_a_removal,
    a_job_that_is_completed_and_removed_on_its_way_to_a_worker_does_not_run_again,
    a_completed_key_counts_only_for_its_own_lane_and_until_it_is_run_again,
    workers_that_share_failing_jobs_make_exactly_the_attempts_allowed,
);

fn unfinished(backlog: &Backlog) -> Vec<String> {
    backlog
        .unfinished()
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn it_passes_over_completed_keys_and_waits_for_running_ones(records: &Records) {
    fresh::<u32, Worker>(records, "done").complete().unwrap();
    let running = fresh::<u32, Worker>(records, "running");
    let backlog = records.backlog::<Worker>(["done", "running", "new"]);
    let next = || backlog.next_key().unwrap();

    assert_eq!((next().unwrap(), backlog.completed()), ("new".into(), 1));
    fresh::<u32, Worker>(records, "new")
        .fail("no model")
        .unwrap();
    assert_eq!(next().unwrap(), "new");
    fresh::<u32, Worker>(records, "new").complete().unwrap();
    thread::scope(|scope| {
        let waiting = scope.spawn(next);
        drop(running);
        assert_eq!(waiting.join().unwrap().unwrap(), "running");
    });
    fresh::<u32, Worker>(records, "running").complete().unwrap();
    assert_eq!((next(), backlog.completed()), (None, 3));
    assert!(backlog.unfinished().is_empty());
}

fn a_job_that_is_completed_and_removed_on_its_way_to_a_worker_does_not_run_again(
    records: &Records,
) {
    let backlogs = [(); 2].map(|()| records.backlog::<Worker>(["job"]));
    for backlog in &backlogs {
        assert_eq!(backlog.next_key().unwrap().unwrap(), "job");
    }
    fresh::<u32, Worker>(records, "job").complete().unwrap();
    records.remove_through("job", 1).unwrap();

    for _each_try in 0..2 {
        let too_late = block_on(records.open_async::<u32, Worker>("job"));
        assert!(matches!(too_late, Err(Error::Busy { .. })), "{too_late:?}");
    }
    for backlog in &backlogs {
        assert_eq!(
            (backlog.next_key().unwrap(), backlog.completed()),
            (None, 1)
        );
    }
    drop(backlogs);
    // Whoever opens a settled key on purpose still runs it again.
    assert_eq!(fresh::<u32, Worker>(records, "job").attempt(), 2);
}

fn a_completed_key_counts_only_for_its_own_lane_and_until_it_is_run_again(records: &Records) {
    fresh::<u32, Worker>(records, "job").complete().unwrap();
    let of_another_lane = records.backlog::<Lane>(["job"]);
    assert_eq!(of_another_lane.next_key().unwrap(), None);
    assert_eq!(of_another_lane.completed(), 0);
    assert!(matches!(
        of_another_lane.unfinished()[0].why,
        WhyUnfinished::CannotOpen(Error::NotOwner { .. })
    ));

    let next_key = || records.backlog::<Worker>(["job"]).next_key().unwrap();
    assert_eq!(next_key(), None);
    let again = fresh::<u32, Worker>(records, "job");
    again.fail("no model").unwrap();
    assert_eq!(next_key().as_deref(), Some("job"));
    fresh::<u32, Worker>(records, "job").complete().unwrap();
    records.delete("job").unwrap();
    assert_eq!(next_key().as_deref(), Some("job"));
}

fn a_settled_key_stays_settled_after_a_restart_and_a_removal(records: &Records) {
    // Long enough that only a record's ends are read.
    let begin = |key| {
        let mut handle = fresh::<String, Worker>(records, key);
        handle.commit("x".repeat(20_000)).unwrap();
        handle
    };
    begin("done").fail("at first").unwrap();
    begin("done").complete().unwrap();
    block_on(begin("cancelled").give_up_async("by\nhand")).unwrap();
    drop(begin("hopeless"));
    leftovers_of::<u32, Worker>(records, "hopeless")
        .give_up("no such repo")
        .unwrap();
    drop(begin("poison"));
    begin("poison").stop("for now").unwrap();
    begin("poison").fail("no model").unwrap();
    let hopeless = ended::<String>(records.latest("hopeless").unwrap());
    assert_eq!(
        (hopeless.attempt, hopeless.steps, hopeless.transcript.len()),
        (2, 1, 1)
    );

    let keys = ["done", "cancelled", "hopeless", "poison"];
    for removed in [0, 1, 2, u64::MAX] {
        for key in keys {
            records.remove_through(key, removed).unwrap();
        }
        let copy = in_memory();
        assert_eq!(records.copy_to(&copy).unwrap().keys, 4);
        for records in [records, &copy] {
            let backlog = records.backlog::<Worker>(keys).max_attempts(3);
            assert_eq!(
                (backlog.next_key().unwrap(), backlog.completed()),
                (None, 1)
            );
            let expected = [
                r#"key "cancelled" was given up: by\nhand"#,
                r#"key "hopeless" was given up: no such repo"#,
                r#"key "poison" is out of attempts after 3 in a row; the last ended as failed: no model"#,
            ];
            assert_eq!(unfinished(&backlog), expected, "{removed}");
        }
    }
    let more_patient = records.backlog::<Worker>(keys).max_attempts(4);
    assert_eq!(more_patient.next_key().unwrap().unwrap(), "poison");
}

/// Each thread has a backlog of its own, as a process has. Every third job always fails.
fn workers_that_share_failing_jobs_make_exactly_the_attempts_allowed(records: &Records) {
    let keys = || (0..60).map(|job: u32| job.to_string());
    let work = || {
        let backlog = records.backlog::<Worker>(keys()).max_attempts(3);
        while let Some(key) = backlog.next_key().unwrap() {
            let handle = match records.open::<u32, Worker>(&key) {
                Err(Error::Busy { .. }) => continue,
                Ok(Opened::Leftovers(leftovers)) if backlog.is_settled(&leftovers) => continue,
                opened => opened.unwrap().start_fresh().unwrap(),
            };
            match key.parse::<u32>().unwrap() % 3 {
                0 => handle.fail("poison").unwrap(),
                _ => handle.complete().unwrap(),
            }
        }
        assert_eq!((backlog.completed(), backlog.unfinished().len()), (40, 20));
    };
    thread::scope(|scope| drop([(); 3].map(|()| scope.spawn(work))));
    assert_eq!(listed(records).len(), 40 + 20 * 3);
}

#[test]
fn the_default_is_25_in_a_row_and_a_completed_attempt_starts_the_count_again() {
    let records = in_memory();
    let fail = |times| (0..times).for_each(|_| drop(fresh::<u32, Worker>(&records, KEY)));
    let backlog = records.backlog::<Worker>([KEY]);
    let is_settled = || backlog.is_settled(&leftovers_of::<u32, Worker>(&records, KEY));
    fail(24);
    assert!(!is_settled());
    fresh::<u32, Worker>(&records, KEY).complete().unwrap();
    fail(24);
    assert!(!is_settled());
    fail(1);
    assert!(is_settled());
    assert_eq!(backlog.next_key().unwrap(), None);
    let why = &backlog.unfinished()[0].why;
    assert!(
        matches!(why, WhyUnfinished::OutOfAttempts { attempts: 25, .. }),
        "{why}"
    );
}

#[test]
fn the_pause_between_attempts_doubles_even_across_restarts() {
    let records = in_memory();
    let restarted = || records.backlog::<Worker>([KEY]).max_attempts(4);
    while let Some(key) = block_on(restarted().next_key_async()).unwrap() {
        fresh::<u32, Worker>(&records, &key).fail("again").unwrap();
    }
    let attempts = records.list().unwrap().attempts;
    assert_eq!(attempts.len(), 4);
    for (pair, least) in attempts.windows(2).zip([100, 200, 400]) {
        let ended = pair[0].times.ended_at.unwrap().unix_millis();
        let pause = pair[1].times.began_at.unwrap().unix_millis() - ended;
        assert!(pause + 1 >= least, "{pause} ms");
    }
}

#[test]
fn a_key_that_was_settled_since_the_last_call_is_not_handed_out() {
    let records = in_memory();
    let keys: Vec<_> = (0..40).map(|job| job.to_string()).collect();
    let complete = |key: &String| fresh::<u32, Worker>(&records, key).complete().unwrap();
    // These make the backlog look far ahead.
    keys[..20].iter().for_each(complete);
    let backlog = records.backlog::<Worker>(&keys);
    assert_eq!(backlog.next_key().unwrap().unwrap(), "20");
    keys[20..39].iter().for_each(complete);
    assert_eq!(backlog.next_key().unwrap().unwrap(), "39");
}

#[test]
fn unreadable_keys_and_other_lanes_are_set_aside_until_they_are_mended() {
    let folder = Folder::new();
    let records = &folder.records;
    // The damage is among steps that a status check passes over.
    let mut handle = fresh::<String, Worker>(records, KEY);
    (0..40).for_each(|step| handle.commit(format!("{step:x<1000}")).unwrap());
    drop(handle);
    let text = fs::read_to_string(folder.file()).unwrap();
    fs::write(folder.file(), text.replace("20x", "20y")).unwrap();
    records.status(KEY).unwrap();
    let _running = fresh::<u32, Lane>(records, "chat");

    let backlog = records.backlog::<Worker>([KEY, "chat", "sound"]);
    assert_eq!(backlog.next_key().unwrap().unwrap(), "sound");
    fresh::<u32, Worker>(records, "sound").complete().unwrap();
    assert_eq!(backlog.next_key().unwrap(), None);
    let listed = unfinished(&backlog);
    assert!(
        listed[0].contains("damaged") && listed[1].contains("belongs to lane"),
        "{listed:?}"
    );

    records.salvage(KEY).unwrap();
    assert_eq!(backlog.next_key().unwrap().unwrap(), KEY);
    assert_eq!(backlog.unfinished().len(), 1);
}

#[test]
fn a_key_that_no_worker_attempts_or_can_read_is_set_aside_and_one_that_is_claimed_is_not() {
    let folder = Folder::new();
    let records = &folder.records;
    fs::create_dir(folder.file()).unwrap();
    drop(fresh::<u32, Worker>(records, "claimed"));
    let claimed = leftovers_of::<u32, Worker>(records, "claimed");

    let backlog = records.backlog::<Worker>([KEY, "passed over", "claimed"]);
    let passed_over = thread::scope(|scope| {
        let handed_out = iter::from_fn(|| backlog.next_key().unwrap());
        let worker = scope.spawn(|| handed_out.filter(|key| key == "passed over").count());
        while backlog.unfinished().len() < 2 {
            thread::sleep(Duration::from_millis(20));
        }
        thread::sleep(Duration::from_millis(300));
        assert!(!worker.is_finished() && backlog.unfinished().len() == 2);
        claimed.carry_on().unwrap().complete().unwrap();
        worker.join().unwrap()
    });
    assert_eq!((passed_over, backlog.completed()), (5, 1));
    let whys: Vec<_> = backlog
        .unfinished()
        .into_iter()
        .map(|job| job.why)
        .collect();
    let are_as_expected = matches!(
        whys[..],
        [
            WhyUnfinished::CannotOpen(Error::Store { .. }),
            WhyUnfinished::NotAttempted
        ]
    );
    assert!(are_as_expected, "{whys:?}");

    // A worker that was only slow still counts.
    fresh::<u32, Worker>(records, "passed over")
        .complete()
        .unwrap();
    assert_eq!(
        (backlog.next_key().unwrap(), backlog.completed()),
        (None, 2)
    );
}

#[test]
fn a_store_that_fails_as_a_whole_is_an_error_that_loses_no_key() {
    let folder = Folder::new();
    let backlog = folder.records.backlog::<Worker>([KEY]);
    fs::remove_dir(&folder.dir).unwrap();
    for _ in 0..10 {
        assert!(matches!(backlog.next_key(), Err(Error::Store { .. })));
    }
    fs::create_dir(&folder.dir).unwrap();
    assert_eq!(backlog.next_key().unwrap().unwrap(), KEY);
}

#[test]
fn a_restart_asks_about_finished_keys_in_batches() {
    let (store, records) = Watched::new();
    let keys: Vec<_> = (0..1000).map(|job| job.to_string()).collect();
    for (job, key) in keys.iter().enumerate() {
        let mut handle = fresh::<String, Worker>(&records, key);
        for _ in 0..[0, 3, 6, 12][job % 4] {
            handle.commit("x".repeat(1000)).unwrap();
        }
        handle.complete().unwrap();
    }
    store.controls().reads = 0;
    let backlog = records.backlog::<Worker>(&keys);
    assert_eq!(
        (backlog.next_key().unwrap(), backlog.completed()),
        (None, 1000)
    );
    assert!((1..=12).contains(&store.controls().reads));
}

#[test]
fn a_lone_worker_keeps_the_order_and_one_that_meets_another_does_not_follow_it() {
    let records = in_memory();
    let keys: Vec<_> = (0..200).map(|job| job.to_string()).collect();
    let run_ten = |keys: &[String]| {
        let backlog = records.backlog::<Worker>(keys);
        let handed_out = iter::from_fn(|| backlog.next_key().unwrap()).take(10);
        let handles = handed_out.map(|key| fresh::<u32, Worker>(&records, &key));
        handles.collect::<Vec<_>>()
    };
    let first = run_ten(&keys);
    assert!(first.iter().map(Handle::key).eq(&keys[..10]));
    assert!(!run_ten(&keys).iter().map(Handle::key).eq(&keys[10..20]));
}

#[test]
fn threads_that_share_a_backlog_run_each_job_once() {
    let records = in_memory();
    let backlog = records.backlog::<Worker>((0..300).map(|job| job.to_string()));
    let runs = AtomicUsize::new(0);
    let work = || {
        while let Some(key) = backlog.next_key().unwrap() {
            if let Ok(Opened::Fresh(handle)) = records.open::<u32, Worker>(&key) {
                runs.fetch_add(1, Ordering::Relaxed);
                handle.complete().unwrap();
            }
        }
    };
    thread::scope(|scope| drop([(); 8].map(|()| scope.spawn(work))));
    assert_eq!((runs.into_inner(), backlog.completed()), (300, 300));
}
