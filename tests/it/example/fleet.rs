//! `fleet`: several processes, at seeded moments of trouble, complete each job exactly once.

use std::process::{Child, Stdio};
use std::{ffi::OsStr, thread, time::Duration};

use fastrand::Rng;
use lane_types::durability::{Attempt, Ending, FolderStore, Found, Records};

use super::{Store, ran};

const JOBS: usize = 30;
const STEPS: usize = 40;

/// A `fleet` process, which is killed when this is dropped.
struct Fleet(Child);

impl Fleet {
    fn start(store: impl AsRef<OsStr>) -> Self {
        let words =
            format!("fleet --jobs {JOBS} --steps {STEPS} --step-ms 25 --lease-ms 1500 --store");
        let mut engine = crate::engine();
        engine.args(words.split(' ')).arg(store);
        Self(
            engine
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    fn finish(mut self) {
        assert!(self.0.wait().unwrap().success());
    }
}

impl Drop for Fleet {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Lets work go on, and gives the attempts as they then stand.
fn at_a_seeded_moment(records: &Records, random: &mut Rng) -> Vec<Attempt> {
    let steps = |attempts: &[Attempt]| attempts.iter().map(|it| it.steps).sum::<u64>();
    let before = steps(&records.list().unwrap().attempts);
    loop {
        thread::sleep(Duration::from_millis(random.u64(5..150)));
        let now = records.list().unwrap().attempts;
        let completed = now.iter().filter(|it| it.ending == Some(Ending::Completed));
        if steps(&now) > before || completed.count() == JOBS {
            return now;
        }
    }
}

/// Gives how many attempts were killed. No step that was `seen` in the store may have been lost.
fn assert_each_job_completed_once(records: &Records, seen: &[Attempt]) -> usize {
    let listing = records.list().unwrap();
    assert!(listing.unreadable.is_empty(), "{:?}", listing.unreadable);
    let jobs: Vec<_> = listing.attempts.chunk_by(|a, b| a.key == b.key).collect();
    assert_eq!(jobs.len(), JOBS);
    for attempts in jobs {
        let (last, earlier) = attempts.split_last().unwrap();
        assert!(
            earlier.iter().all(|it| it.ending == Some(Ending::Killed)),
            "{attempts:?}"
        );
        assert!(attempts.is_sorted_by_key(|it| it.steps), "{attempts:?}");
        let Found::Ended(frame) = records.latest::<serde_json::Value>(&last.key).unwrap() else {
            panic!("{last:?}");
        };
        assert_eq!(
            (frame.ending, frame.steps),
            (Ending::Completed, STEPS as u64)
        );
        assert_eq!(frame.transcript.len(), STEPS);
        for then in seen.iter().filter(|it| it.key == last.key) {
            let now = attempts
                .iter()
                .find(|it| it.attempt == then.attempt)
                .unwrap();
            assert!(now.steps >= then.steps && (then.ending.is_none() || now == then));
        }
    }
    listing.attempts.len() - JOBS
}

fn survives_kills(store: impl AsRef<OsStr>, records: &Records) {
    let (mut random, mut seen) = (Rng::with_seed(1), Vec::new());
    let mut fleets = [(); 3].map(|()| Fleet::start(&store));
    for _ in 0..8 {
        seen.extend(at_a_seeded_moment(records, &mut random));
        fleets[random.usize(..3)] = Fleet::start(&store);
    }
    fleets.into_iter().for_each(Fleet::finish);
    assert!(assert_each_job_completed_once(records, &seen) > 0);
}

#[test]
fn on_a_folder_it_survives_kills() {
    let store = Store::new();
    let records = Records::new(FolderStore::open(store.0.path()).unwrap());
    survives_kills(store.0.path(), &records);
}

#[test]
fn a_second_run_finds_nothing_to_do_and_a_key_of_another_lane_is_an_error() {
    let store = Store::new();
    store.engine("run fleet_worker --key job-2 --steps 2 --keep 1 --end fail");
    for _ in 0..2 {
        let run = store.engine("fleet --jobs 2 --steps 3");
        assert_eq!(
            (run.status, &*run.out),
            (Some(0), "2 of 2 jobs completed\n")
        );
        assert_eq!(
            store.attempts(),
            ["1 3 completed", "1 2 failed", "2 3 completed"]
        );
    }
    store.engine("run lead --key job-3");
    let run = store.engine("fleet --jobs 3 --steps 3");
    assert!(
        run.status == Some(1) && run.err.contains("belongs to lane"),
        "{run:?}"
    );
}

#[test]
fn it_finishes_the_sound_jobs_and_lists_the_others() {
    let store = Store::new();
    for job in 1..=9 {
        store.engine(&format!(
            "run fleet_worker --key job-{job} --steps 1 --end fail"
        ));
    }
    for file in std::fs::read_dir(store.0.path()).unwrap() {
        std::fs::write(file.unwrap().path(), "damaged\n").unwrap();
    }
    store.engine("run fleet_worker --key job-10 --end fail");
    store.engine("run fleet_worker --key job-11 --end fail");
    let records = Records::new(FolderStore::open(store.0.path()).unwrap());
    records.remove_through("job-11", 1).unwrap();

    let run = store.engine("fleet --jobs 14 --steps 3 --max-attempts 1");
    assert_eq!(
        (run.status, &*run.out),
        (Some(1), "3 of 14 jobs completed\n")
    );
    let listed: Vec<_> = run
        .err
        .lines()
        .filter(|line| line.starts_with("error: "))
        .collect();
    assert_eq!(listed.len(), 11, "{run:?}");
    for (job, line) in (1..).zip(listed) {
        let why = if job < 10 {
            "was set aside"
        } else {
            "is out of attempts"
        };
        assert!(
            line.starts_with(&format!("error: key \"job-{job}\" {why}")),
            "{line}"
        );
    }
}

#[test]
fn a_mistyped_url_is_no_folder_and_its_password_is_not_shown() {
    let store = Store::new();
    for words in ["fleet --jobs 1 --steps 1", "run lead", "records"] {
        let mut engine = crate::engine();
        engine.current_dir(store.0.path()).args(words.split(' '));
        let run = ran(engine.args(["--store", "postgress://me:hunter2@127.0.0.1/jobs"]));
        assert!(
            run.status == Some(1) && !run.err.contains("hunter2"),
            "{run:?}"
        );
    }
    assert_eq!(store.0.path().read_dir().unwrap().count(), 0);
}

#[cfg(not(feature = "postgres"))]
#[test]
fn a_url_without_the_feature_says_which_flag_to_add() {
    for words in ["fleet --jobs 1 --steps 1", "run lead", "records"] {
        let mut engine = crate::engine();
        engine.args(words.split(' '));
        let run = ran(engine.args(["--store", "postgres://me:hunter2@127.0.0.1/jobs"]));
        assert_eq!(run.status, Some(1), "{run:?}");
        assert!(run.err.contains("`--features postgres`"), "{run:?}");
        assert!(!run.err.contains("hunter2"), "{run:?}");
    }
}

#[cfg(all(unix, feature = "postgres"))]
mod on_postgres {
    use lane_tests::postgres::signal;

    use super::*;
    use crate::durability::postgres::proxy::{Fault, Proxy};
    use crate::durability::postgres::served;

    #[test]
    #[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
    fn it_survives_kills() {
        let (server, records) = served();
        survives_kills(server.url(), &records);
    }

    #[test]
    #[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
    fn a_process_that_is_frozen_past_its_lease_changes_nothing_when_it_wakes() {
        let ((server, records), mut random) = (served(), Rng::with_seed(2));
        let frozen = Fleet::start(server.url());
        let mut seen = at_a_seeded_moment(&records, &mut random);
        signal(&frozen.0, "STOP");
        let others = [(); 2].map(|()| Fleet::start(server.url()));
        while !seen.iter().any(|it| it.attempt > 1) {
            seen.extend(at_a_seeded_moment(&records, &mut random));
        }
        signal(&frozen.0, "CONT");
        others.into_iter().chain([frozen]).for_each(Fleet::finish);
        assert!(assert_each_job_completed_once(&records, &seen) > 0);
    }

    #[test]
    #[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
    fn it_survives_terminated_connections_and_a_server_that_crashes() {
        let ((mut server, records), mut random) = (served(), Rng::with_seed(3));
        let mut seen = Vec::new();
        // Each is started once the last is at work, since a server that is down at the start is an error.
        let fleets = [1, 2, 3].map(|started| {
            let mut fleet = Fleet::start(format!("{}?application_name=fleet{started}", server.url()));
            let renewing = format!(
                "SELECT count(*) > 1 FROM pg_stat_activity WHERE application_name = 'fleet{started}'"
            );
            while server.sql(&renewing) != "t" && fleet.0.try_wait().unwrap().is_none() {}
            fleet
        });
        for round in 0..9 {
            seen.extend(at_a_seeded_moment(&records, &mut random));
            if round % 3 == 2 {
                server.restart();
            } else {
                server.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name LIKE 'fleet%'");
            }
        }
        fleets.into_iter().for_each(Fleet::finish);
        assert_each_job_completed_once(&records, &seen);
    }

    #[test]
    #[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
    fn it_survives_a_proxy_that_loses_answers_and_goes_silent() {
        let ((server, records), mut random) = (served(), Rng::with_seed(4));
        let proxy = Proxy::before(&server);
        let behind = Fleet::start(proxy.url());
        let mut seen = Vec::new();
        for fault in [Fault::CutAnswer, Fault::SwallowAnswer].repeat(3) {
            seen.extend(at_a_seeded_moment(&records, &mut random));
            proxy.controls().next = Some(("lane_append", fault));
        }
        proxy.controls().is_silent = true;
        let others = [(); 2].map(|()| Fleet::start(server.url()));
        others.into_iter().for_each(Fleet::finish);
        proxy.controls().is_silent = false;
        behind.finish();
        assert_each_job_completed_once(&records, &seen);
    }

    #[test]
    #[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
    fn run_and_records_take_a_url() {
        let (server, _) = served();
        let engine = |words: &str| {
            ran(crate::engine()
                .args(words.split(' '))
                .args(["--store", &server.url()]))
        };
        engine("run lead --end fail");
        assert!(
            engine("run lead")
                .out
                .ends_with("attempt 2, 6 steps, completed\n")
        );
        assert_eq!(engine("records").out.lines().count(), 3);
        assert_eq!(engine("records --delete lead").status, Some(0));
        assert_eq!(engine("records --json").out, "[]\n");
    }
}
