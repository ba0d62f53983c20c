//! A standby that takes over gets no write past a gap, and a synchronous one has every acknowledged step.

use std::{net::TcpListener, thread};

use lane_types::durability::check_failover;

use super::*;

const WAITING_FOR_STANDBY: &str = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'SyncRep'";

fn url_of(ports: [u16; 2]) -> String {
    let [first, second] = ports;
    format!("postgres://tester@127.0.0.1:{first},127.0.0.1:{second}/postgres")
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_standby_that_lagged_takes_no_write_past_what_it_lacks() {
    let mut primary = Server::start();
    let mut standby = primary.standby();
    let records = connect(patient(&url_of([primary.port(), standby.port()])));
    let mut behind = fresh::<u32, Lane>(&records, KEY);
    let mut level = fresh::<u32, Lane>(&records, "level");
    commit_all(&mut behind, [1, 2]);
    commit_all(&mut level, [1]);

    let store = patient(&url_of([primary.port(), standby.port()]));
    let checked = check_failover(&store.schema("other").connect().unwrap(), |write| {
        standby.catch_up_with(&primary);
        standby.crash();
        write();
        commit_all(&mut behind, [3, 4]);
        primary.crash();
        standby.restart();
        standby.promote();
    });
    checked.unwrap();

    let reason = loss(&behind.commit(5).unwrap_err().error);
    assert!(reason.contains("a standby that lagged"), "{reason}");
    assert_eq!(
        leftovers::<u32>(&records).carry_on().unwrap().transcript(),
        [1, 2]
    );
    commit_all(&mut level, [2]);
    level.complete().unwrap();
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_commit_waits_for_its_synchronous_standby_through_a_cancel_and_a_restart() {
    let mut primary = Server::start();
    let mut standby = primary.standby();
    primary.make_standby_synchronous();
    let url = url_of([primary.port(), standby.port()]);
    let records = connect(patient(&format!(
        "{url}?options=-cclient_min_messages%3Derror"
    )));
    let mut handle = fresh::<u32, Lane>(&records, KEY);
    standby.crash();

    let commit = thread::spawn(move || {
        commit_all(&mut handle, [1]);
        handle
    });
    let wait_for_a_new_try = |primary: &Server, last_try: &str| {
        primary.wait_until(&format!(
            "SELECT EXISTS ({WAITING_FOR_STANDBY} AND pid <> {last_try})"
        ));
        assert!(!commit.is_finished());
        primary.sql(WAITING_FOR_STANDBY)
    };
    let first_try = wait_for_a_new_try(&primary, "0");
    primary.sql(&format!("SELECT pg_cancel_backend({first_try})"));
    wait_for_a_new_try(&primary, &first_try);
    primary.restart();
    wait_for_a_new_try(&primary, "0");

    standby.restart();
    let handle = commit.join().unwrap();
    primary.crash();
    standby.promote();
    handle.complete().unwrap();
    assert_eq!(latest::<u32>(&records).transcript, [1]);
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_writer_gets_past_a_host_that_is_silent_or_a_standby() {
    let (primary, direct) = served();
    let standby = primary.standby();
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    for first in [silent.local_addr().unwrap().port(), standby.port()] {
        let records = connect(patient(&url_of([first, primary.port()])));
        let mut handle = fresh::<u32, Lane>(&records, KEY);
        commit_all(&mut handle, [u32::from(first)]);
        handle.complete().unwrap();
        assert_eq!(latest::<u32>(&direct).transcript, [u32::from(first)]);
    }
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_writer_reads_nothing_from_a_standby_while_its_primary_is_down() {
    let mut primary = Server::start();
    let standby = primary.standby();
    let url = url_of([primary.port(), standby.port()]);
    let records = connect(patient(&url));
    let hasty = connect(patient(&url).timeout(LEASE));
    let _handle = fresh::<u32, Lane>(&hasty, KEY);
    standby.catch_up_with(&primary);
    primary.crash();

    let refusal = hasty.status(KEY).unwrap_err().to_string();
    assert!(refusal.contains("does not allow writes"), "{refusal}");
    assert_eq!(listed(&records), [(1, 0, "running")]);
    standby.promote();
}
