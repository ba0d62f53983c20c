//! A claim lasts while its worker is heard from, and a worker that has lost it can write no more.

use std::{thread, time::Instant};

use super::proxy::Proxy;
use super::*;

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn an_idle_worker_keeps_its_key_and_one_that_is_cut_off_loses_it_for_good() {
    let (server, supervisor) = served();
    let proxy = Proxy::before(&server);
    let worker = connect(patient(&proxy.url()).lease(LEASE));
    let mut first = fresh::<u32, Worker>(&worker, KEY);
    commit_all(&mut first, [1]);
    thread::sleep(PAST_THE_LEASE);
    assert_eq!(listed(&supervisor), [(1, 1, "running")]);
    assert!(matches!(
        supervisor.open::<u32, Worker>(KEY),
        Err(Error::Busy { .. })
    ));

    proxy.controls().is_silent = true;
    let frame = ended::<u32>(supervisor.wait(KEY, 1, PATIENCE).unwrap());
    assert_eq!((frame.ending, frame.transcript), (Ending::Killed, vec![1]));
    let mut second = redispatch(&supervisor);

    proxy.controls().is_silent = false;
    for lost in [
        first.commit(2).unwrap_err().error,
        first.complete().unwrap_err(),
    ] {
        assert!(matches!(lost, Error::ClaimLost { .. }), "{lost}");
    }
    commit_all(&mut second, [3]);
    second.complete().unwrap();
    assert_eq!(listed(&supervisor), [(1, 1, "killed"), (2, 2, "completed")]);
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_lease_that_has_run_out_is_lost_even_if_nobody_noticed() {
    let (server, records) = served();
    let mut handle = fresh::<u32, Lane>(&records, KEY);
    server.sql(
        "UPDATE lane_types.lane_records SET expires = now(); DELETE FROM lane_types.lane_leases",
    );
    let first = loss(&handle.commit(1).unwrap_err().error);
    assert!(first.contains("its lease ran out"), "{first}");
    assert_eq!(loss(&handle.commit(1).unwrap_err().error), first);
    assert_eq!(listed(&records), [(1, 0, "killed")]);
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_write_that_is_never_answered_loses_the_claim_and_does_not_hang() {
    let server = Server::start();
    let proxy = Proxy::before(&server);
    let records = connect(
        PostgresStore::builder(&proxy.url())
            .lease(LEASE)
            .timeout(LEASE),
    );
    let mut handle = fresh::<u32, Lane>(&records, KEY);
    proxy.controls().is_silent = true;
    assert!(matches!(
        handle.commit(1).unwrap_err().error,
        Error::ClaimLost { .. }
    ));
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn rivals_that_keep_opening_a_live_key_neither_take_it_nor_touch_its_row() {
    let (server, rival) = served();
    let holder = connect(patient(&server.url()).lease(LEASE));
    let mut handle = fresh::<u32, Lane>(&holder, KEY);
    let locker = || server.sql("SELECT xmax FROM lane_types.lane_records");
    let locker_before = locker();

    let started = Instant::now();
    let keep_opening = || {
        while started.elapsed() < PAST_THE_LEASE {
            let refusal = rival.open::<u32, Lane>(KEY).unwrap_err();
            assert!(matches!(refusal, Error::Busy { .. }), "{refusal}");
            thread::sleep(Duration::from_millis(1));
        }
    };
    thread::scope(|scope| drop([(); 4].map(|()| scope.spawn(keep_opening))));
    assert_eq!(locker(), locker_before);
    commit_all(&mut handle, [1]);

    let renewals = server.sql("SELECT count(*) FROM lane_types.lane_leases");
    assert!(
        (1..=5).contains(&renewals.parse::<u32>().unwrap()),
        "{renewals}"
    );
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_claim_that_is_lost_to_a_read_only_server_says_so() {
    let server = Server::start();
    let records = connect(patient(&server.url()).lease(LEASE).timeout(LEASE));
    let mut handle = fresh::<u32, Lane>(&records, KEY);
    server.set("default_transaction_read_only", "on");
    let reason = loss(&handle.commit(1).unwrap_err().error);
    assert!(reason.contains("in a read-only transaction"), "{reason}");
}
