//! Connections are few, and may die at any moment without costing or doubling a step.

use std::thread;

use futures_lite::future::{block_on, poll_once};

use super::proxy::{Fault, Proxy};
use super::*;

/// It gives up on an answer after a second, and on a write only after a long time.
fn through(proxy: &Proxy) -> Records {
    connect(patient(&proxy.url()).timeout(Duration::from_secs(4)))
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_write_whose_answer_is_lost_or_late_is_made_once() {
    let (server, direct) = served();
    let proxy = Proxy::before(&server);
    let records = through(&proxy);
    for fault in [Fault::CutAnswer, Fault::SwallowAnswer, Fault::HoldRequest] {
        for function in ["lane_claim", "lane_write", "lane_append", "lane_release"] {
            let key = format!("{fault:?} {function}");
            proxy.controls().next = Some((function, fault));
            let mut first = fresh::<u32, Lane>(&records, &key);
            commit_all(&mut first, [1, 2]);
            drop(first);
            assert_eq!(proxy.controls().next, None);

            let mut second = leftovers_of::<u32, Lane>(&records, &key)
                .carry_on()
                .unwrap();
            proxy.deliver_held();
            commit_all(&mut second, [3]);
            second.complete().unwrap();
            let frame = ended::<u32>(direct.latest(&key).unwrap());
            assert_eq!(
                (frame.attempt, frame.transcript),
                (2, vec![1, 2, 3]),
                "{key}"
            );
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_late_copy_of_a_write_does_nothing_under_the_same_claim() {
    let (server, direct) = served();
    let proxy = Proxy::before(&server);
    let records = through(&proxy);
    proxy.controls().next = Some(("lane_write", Fault::HoldRequest));
    let mut handle = fresh::<u32, Lane>(&records, KEY);
    proxy.controls().next = Some(("lane_append", Fault::HoldRequest));
    commit_all(&mut handle, [1, 2]);
    proxy.deliver_held();
    handle.complete().unwrap();
    assert_eq!(latest::<u32>(&direct).transcript, [1, 2]);
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_handle_outlives_connections_that_are_closed_or_left_half_open() {
    let server = Server::start();
    let proxy = Proxy::before(&server);
    let records = through(&proxy);
    let mut handle = fresh::<u32, Lane>(&records, KEY);
    server.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'lane-types'");
    commit_all(&mut handle, [1]);

    proxy.controls().is_silent = true;
    let silence = records.status(KEY).unwrap_err();
    assert!(
        silence.to_string().ends_with("did not answer in time"),
        "{silence}"
    );
    thread::scope(|scope| {
        scope.spawn(|| commit_all(&mut handle, [2]));
        thread::sleep(Duration::from_millis(200));
        proxy.controls().is_silent = false;
    });
    handle.complete().unwrap();
    assert_eq!(latest::<u32>(&records).transcript, [1, 2]);
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn lanes_that_outrun_the_server_hold_one_step_each() {
    const STEP_BYTES: usize = 10_000;
    let server = Server::start();
    let proxy = Proxy::before(&server);
    let records = through(&proxy);
    let open = |lane: u32| fresh::<String, Lane>(&records, &lane.to_string());
    let mut handles: Vec<_> = (0..50).map(open).collect();

    proxy.controls().is_silent = true;
    // Each lane gives up on its commit at once, and tries the next.
    let held = allocation_counter::measure(|| {
        for _ in 0..200 {
            for handle in &mut handles {
                let commit = handle.commit_async("x".repeat(STEP_BYTES));
                assert!(block_on(poll_once(commit)).is_none());
            }
        }
    });
    // The transcript, the JSON, its line and the copy that is being sent.
    let most = 6 * STEP_BYTES * handles.len();
    assert!(held.bytes_max < most as u64, "{}", held.bytes_max);

    proxy.controls().is_silent = false;
    for handle in handles {
        let key = handle.key().to_owned();
        handle.complete().unwrap();
        assert_eq!(ended::<String>(records.latest(&key).unwrap()).steps, 1);
    }
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_crash_loses_nothing_that_was_acknowledged_even_where_commits_do_not_wait_by_default() {
    let mut server = Server::start();
    server.write(
        "postgresql.auto.conf",
        b"synchronous_commit = off\nwal_writer_delay = 10s",
    );
    server.restart();
    let records = connect(patient(&server.url()));
    let mut handle = fresh::<u32, Worker>(&records, KEY);
    server.restart();
    commit_all(&mut handle, 0..20);
    server.restart();
    assert_eq!(listed(&records), [(1, 20, "running")]);
    handle.complete().unwrap();
    assert_eq!(
        latest::<u32>(&records).transcript,
        (0..20).collect::<Vec<_>>()
    );
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_server_that_is_down_is_an_error_and_never_an_absent_record() {
    let mut server = Server::start();
    let records = connect(PostgresStore::builder(&server.url()).timeout(Duration::from_secs(2)));
    server.crash();
    let errors = [
        PostgresStore::connect(&server.url()).unwrap_err(),
        records.latest::<u32>(KEY).unwrap_err(),
        records.list().unwrap_err(),
        records.open::<u32, Lane>(KEY).unwrap_err(),
    ];
    for error in errors {
        let place = format!(
            "postgres://127.0.0.1:{}/postgres?schema=lane_types",
            server.port()
        );
        assert!(error.to_string().starts_with(&place), "{error}");
        assert!(error.to_string().contains("refused"), "{error}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
async fn ten_thousand_handles_share_the_pool_and_their_commits_share_statements() {
    const LANES: u32 = 10_000;
    let (server, records) = served();
    let open = |lane: u32| {
        let records = records.clone();
        async move {
            let opened = records.open_async::<u32, Lane>(&lane.to_string()).await;
            opened.unwrap().start_fresh_async().await.unwrap()
        }
    };
    let handles = (0..LANES)
        .map(open)
        .collect::<tokio::task::JoinSet<_>>()
        .join_all()
        .await;
    let commit = |mut handle: Handle<u32, Lane>| async move {
        handle.commit_async(7).await.unwrap();
        handle
    };
    let commits: tokio::task::JoinSet<_> = handles.into_iter().map(commit).collect();
    let handles = commits.join_all().await;

    let count = |sql| server.sql(sql).parse::<u32>().unwrap();
    assert!(
        count("SELECT count(*) FROM pg_stat_activity WHERE application_name = 'lane-types'") <= 8
    );
    assert_eq!(
        count("SELECT count(*) FROM lane_types.lane_pieces WHERE start > 0"),
        LANES
    );
    let transactions =
        "SELECT count(DISTINCT xmin::text) FROM lane_types.lane_pieces WHERE start > 0";
    assert!(count(transactions) < LANES / 4);
    drop(handles);
    records.flush_async().await.unwrap();
    assert_eq!(count("SELECT count(claim) FROM lane_types.lane_records"), 0);
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_revoke_that_arrives_late_leaves_the_next_writer_alone() {
    let (server, records) = served();
    let proxy = Proxy::before(&server);
    let supervisor = through(&proxy);
    let _hanging = fresh::<u32, Lane>(&records, KEY);
    proxy.controls().next = Some(("lane_revoke", Fault::HoldRequest));
    supervisor.revoke(KEY).unwrap();

    let mut next = fresh::<u32, Lane>(&records, KEY);
    proxy.deliver_held();
    next.commit(1).unwrap();
}
