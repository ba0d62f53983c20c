//! A server that is slow, locked or full costs a worker no key, and gets no more connections from it.

use std::thread;

use futures_lite::future::{block_on, poll_once};

use super::*;

const CONNECTIONS: &str = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'capped'";

fn locking_row_of(key: &str) -> String {
    format!("SELECT FROM lane_types.lane_records WHERE name LIKE '{key}\\_%' FOR UPDATE")
}

/// Sets a commit on its way, for the handle's next call to wait for.
fn start_commit(handle: &mut Handle<u32, Lane>, step: u32) {
    if let Some(outcome) = block_on(poll_once(handle.commit_async(step))) {
        outcome.unwrap();
    }
}

fn assert_busy(rival: &Records, key: &str) {
    let refusal = rival.open::<u32, Lane>(key).unwrap_err();
    assert!(matches!(refusal, Error::Busy { .. }), "{refusal}");
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn locked_rows_stall_only_their_own_records_and_cost_them_nothing() {
    let (server, rival) = served();
    let records = connect(patient(&server.url()).lease(LEASE).connections(2));
    let open = |key: String| fresh::<u32, Lane>(&records, &key);
    let mut stalled: Vec<_> = (0..10)
        .map(|lane| open(format!("stalled-{lane}")))
        .collect();
    let mut others: Vec<_> = (0..10).map(|lane| open(format!("other-{lane}"))).collect();

    let lock = server.holding(&locking_row_of("stalled"));
    for handle in stalled.iter_mut().chain(&mut others) {
        start_commit(handle, 1);
    }
    thread::sleep(PAST_THE_LEASE);
    for mut handle in others {
        commit_all(&mut handle, [2]);
        handle.complete().unwrap();
    }
    assert_busy(&rival, "stalled-0");
    assert_eq!(rival.status("stalled-0").unwrap().unwrap().steps, 0);

    drop(lock);
    for handle in stalled {
        handle.complete().unwrap();
    }
    assert_eq!(
        ended::<u32>(rival.latest("stalled-0").unwrap()).transcript,
        [1]
    );
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_write_that_the_server_refuses_fails_no_other_in_its_batch() {
    let (server, records) = served();
    let open = |lane: u32| fresh::<u32, Lane>(&records, &lane.to_string());
    let mut handles: Vec<_> = (0..20).map(open).collect();
    server.sql("ALTER TABLE lane_types.lane_pieces ADD CHECK (record <> 8) NOT VALID");
    // They gather behind the lock, and so go together.
    let lock = server.holding("LOCK lane_types.lane_records");
    for handle in &mut handles {
        start_commit(handle, 1);
    }
    drop(lock);
    let mut endings: Vec<_> = handles.into_iter().map(Handle::complete).collect();
    assert!(matches!(endings.remove(7), Err(Error::Store { .. })));
    assert!(endings.iter().all(Result::is_ok), "{endings:?}");
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn tables_that_are_locked_past_the_lease_cost_no_key_and_no_more_connections() {
    let (server, rival) = served();
    let url = format!("{}?application_name=capped", server.url());
    let hasty = Duration::from_secs(2);
    let records = connect(patient(&url).lease(LEASE).timeout(hasty).connections(4));
    let mut idle = fresh::<u32, Lane>(&records, "idle");
    let mut writing = fresh::<u32, Lane>(&records, KEY);

    let lock = server
        .holding("LOCK lane_types.lane_records, lane_types.lane_pieces, lane_types.lane_leases");
    start_commit(&mut writing, 1);
    thread::scope(|scope| {
        // It is first in line when the lock goes.
        scope.spawn(|| assert_busy(&rival, "idle"));
        for _ in 0..2 {
            let give_up = || assert!(matches!(records.list(), Err(Error::Store { .. })));
            thread::scope(|scope| drop([(); 8].map(|()| scope.spawn(give_up))));
            assert!(server.sql(CONNECTIONS).parse::<u32>().unwrap() <= 4);
        }
        server.wait_until(
            "SELECT count(*) = 0 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%lane_names%'",
        );
        drop(lock);
    });
    commit_all(&mut idle, [1]);
    writing.complete().unwrap();
    assert_eq!(latest::<u32>(&rival).transcript, [1]);
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_write_that_outlasts_the_lease_is_sent_once_and_keeps_its_claim() {
    let (server, rival) = served();
    let records = connect(patient(&server.url()).lease(LEASE).timeout(LEASE));
    let mut handle = fresh::<u32, Lane>(&records, KEY);
    // A sequence counts the tries that are rolled back too.
    server.sql(
        "CREATE SEQUENCE tries;
        CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF nextval('public.tries') = 1 THEN PERFORM pg_sleep(4); END IF;
            RETURN NEW;
        END $$;
        CREATE TRIGGER slow BEFORE INSERT ON lane_types.lane_pieces
        FOR EACH ROW EXECUTE FUNCTION slow()",
    );
    commit_all(&mut handle, [1]);
    assert_eq!(server.sql("SELECT last_value FROM tries"), "1");
    assert_busy(&rival, KEY);
    handle.complete().unwrap();
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn the_servers_own_timeout_fails_a_stalled_write_by_name_and_the_claim_holds() {
    let server = Server::start();
    let url = format!("{}?options=-cstatement_timeout%3D1s", server.url());
    let records = connect(patient(&url).lease(LEASE).timeout(Duration::from_secs(2)));
    let mut handle = fresh::<u32, Lane>(&records, KEY);
    for locks in [&locking_row_of(KEY), "LOCK lane_types.lane_records"] {
        let _lock = server.holding(locks);
        let error = handle.commit(1).unwrap_err().error;
        assert!(matches!(error, Error::Store { .. }), "{error}");
        assert!(error.to_string().contains("statement timeout"), "{error}");
    }
    commit_all(&mut handle, [2]);
    handle.complete().unwrap();
    assert_eq!(latest::<u32>(&records).transcript, [2]);
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_worker_goes_on_with_the_connections_that_it_has_when_the_server_is_full() {
    let mut server = Server::start();
    server.write("postgresql.auto.conf", b"max_connections = 12");
    server.restart();
    let url = add_user(&server, "lowly");
    let records = connect(patient(&format!("{url}?application_name=capped")).lease(LEASE));
    let mut idle = fresh::<u32, Lane>(&records, KEY);
    server.wait_until(&format!("SELECT ({CONNECTIONS}) >= 2"));
    let processes = CONNECTIONS.replace("count(*)", "pid");
    let processes_before = server.sql(&processes);

    let _others = server.fill("lowly");
    let work = |lane: u32| {
        let mut handle = fresh::<u32, Lane>(&records, &lane.to_string());
        commit_all(&mut handle, 0..5);
        handle.complete().unwrap();
    };
    thread::scope(|scope| {
        for lane in 0..16 {
            scope.spawn(move || work(lane));
        }
    });
    thread::sleep(PAST_THE_LEASE);
    assert_eq!(records.status(KEY).unwrap().unwrap().ending, None);
    commit_all(&mut idle, [1]);
    let processes = server.sql(&processes);
    for process in processes_before.lines() {
        assert!(processes.lines().any(|kept| kept == process));
    }
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_locked_row_keeps_a_backlog_from_no_other_key() {
    let (server, records) = served();
    drop(fresh::<u32, Worker>(&records, "locked"));
    let lock = server.holding(&locking_row_of("locked"));
    let running = fresh::<u32, Worker>(&records, "other");
    let backlog = records.backlog::<Worker>(["locked", "other"]);
    assert_eq!(backlog.next_key().unwrap().unwrap(), "locked");

    // By then the backlog has asked the store why that key came back with no attempt.
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(Duration::from_millis(500));
            drop(running);
        });
        assert_eq!(backlog.next_key().unwrap().unwrap(), "other");
    });
    assert!(backlog.unfinished().is_empty());
    fresh::<u32, Worker>(&records, "other").complete().unwrap();
    drop(lock);
    assert_eq!(backlog.next_key().unwrap().unwrap(), "locked");
}
