//! Reading needs no right to write, and leaves nothing behind.

use super::*;

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_role_that_may_only_select_and_a_standby_both_tell_a_live_attempt_from_a_dead_one() {
    let (primary, records) = served();
    let _live = fresh::<u32, Lane>(&records, "a live one");
    let mut dead = fresh::<u32, Lane>(&records, KEY);
    commit_all(&mut dead, [1]);
    primary.sql(
        "CREATE USER reader;
        GRANT USAGE ON SCHEMA lane_types TO reader;
        GRANT SELECT ON ALL TABLES IN SCHEMA lane_types TO reader;
        UPDATE lane_types.lane_records SET expires = now(), worker = 0 WHERE name LIKE 'job%'",
    );
    let standby = primary.standby();
    standby.catch_up_with(&primary);

    for server in [&primary, &standby] {
        let reader = connect(patient(&server.url().replace("tester", "reader")));
        assert_eq!(listed(&reader), [(1, 0, "running"), (1, 1, "killed")]);
        assert_eq!(latest::<u32>(&reader).transcript, [1]);
    }
    let reader = connect(patient(&primary.url().replace("tester", "reader")));
    let refusal = reader.open::<u32, Lane>("new").unwrap_err().to_string();
    assert!(refusal.contains("permission denied"), "{refusal}");
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_writer_needs_only_the_privileges_that_the_manual_lists() {
    let (server, _) = served();
    server.sql(
        "CREATE USER writer;
        GRANT USAGE ON SCHEMA lane_types TO writer;
        GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA lane_types TO writer",
    );
    let writer = patient(&server.url().replace("tester", "writer")).lease(LEASE);
    check_store(|| writer.clone().connect().unwrap()).unwrap();
    let _handle = fresh::<u32, Lane>(&connect(writer), KEY);
    server.sql("DELETE FROM lane_types.lane_leases");
    server.wait_until("SELECT count(*) > 0 FROM lane_types.lane_leases");
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_named_schema_is_created_by_opening_a_key_and_not_by_reading() {
    let server = Server::start();
    let builder = patient(&server.url()).schema("jbos");
    let reader = connect(builder.clone());
    assert_eq!(listed(&reader), []);
    assert_eq!(reader.latest::<u32>(KEY).unwrap(), Found::Absent);
    for (schema, why) in [
        ("jbos", "there is no such schema"),
        ("lane_types", "there is no such schema"),
        ("public", "has none of the store's tables"),
    ] {
        let strict = builder.clone().schema(schema).create(false);
        let refusal = strict.connect().unwrap_err().to_string();
        assert!(refusal.ends_with(why), "{refusal}");
    }
    let url = format!("{}?schema=jbos", server.url());
    let listing = crate::engine().args(["records", "--store", &url]).output();
    assert_eq!(listing.unwrap().status.code(), Some(1));
    assert_eq!(server.sql("SELECT to_regnamespace('jbos') IS NULL"), "t");

    drop(fresh::<u32, Lane>(&connect(builder.clone()), KEY));
    assert_eq!(listed(&reader), [(1, 0, "dropped")]);
    assert_eq!(listed(&connect(builder.create(false))).len(), 1);

    server.sql("DROP SCHEMA jbos CASCADE");
    assert!(matches!(reader.list(), Err(Error::Store { .. })));
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_backlog_does_not_believe_a_standby_that_lags() {
    let (primary, records) = served();
    fresh::<u32, Worker>(&records, KEY).complete().unwrap();
    let standby = primary.standby();
    standby.catch_up_with(&primary);
    standby.sql("SELECT pg_wal_replay_pause()");
    standby.wait_until("SELECT pg_get_wal_replay_pause_state() = 'paused'");
    records.delete(KEY).unwrap();

    let standby_first = format!("tester@127.0.0.1:{},", standby.port());
    let worker = connect(patient(&primary.url().replace("tester@", &standby_first)));
    let backlog = worker.backlog::<Worker>([KEY]);
    assert_eq!(backlog.next_key().unwrap().as_deref(), Some(KEY));
}
