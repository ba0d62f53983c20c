//! Tables of version 1 are migrated once, with all that they hold, and its workers are then refused.

use std::{process::Command, sync::Barrier, thread};

use lane_tests::postgres::programs;

use super::*;

/// What `pg_dump` made of the tables that the first release with this store wrote.
const DUMP: &str = include_str!("tables-v1.sql");

/// A server whose tables belong to `owner`, and are granted to `writer`.
fn restored() -> Server {
    let server = Server::start();
    add_user(&server, "owner");
    server.session("owner").unwrap().sql(DUMP).unwrap();
    server.sql(
        "CREATE USER writer;
        GRANT USAGE ON SCHEMA lane_types TO writer;
        GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA lane_types TO writer",
    );
    server
}

fn layout(server: &Server) -> String {
    let mut dump = Command::new(programs().join("pg_dump"));
    dump.args(["--schema-only", "--no-privileges", "--schema=lane_types"]);
    let dump = String::from_utf8(dump.arg(server.url()).output().unwrap().stdout).unwrap();
    // Those with a backslash have a random key.
    let lines = dump.lines().filter(|line| !line.starts_with('\\'));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn many_stores_that_start_at_once_migrate_the_tables_and_every_record_is_whole() {
    let server = restored();
    let writer = patient(&server.url().replace("tester", "writer")).lease(LEASE);
    let refusal = writer.clone().connect().unwrap_err().to_string();
    assert!(refusal.contains("cannot migrate the tables"), "{refusal}");

    let together = Barrier::new(8);
    let start = || {
        together.wait();
        listed(&connect(patient(&server.url())))
    };
    let listings = thread::scope(|scope| {
        let starts = [(); 8].map(|()| scope.spawn(start));
        starts.map(|start| start.join().unwrap())
    });
    let expected = [
        (1, 2, "failed"),
        (2, 3, "completed"),
        (1, 2, "killed"),
        (1, 100, "stopped"),
    ];
    assert_eq!(listings, [expected; 8]);

    let records = connect(writer);
    assert_eq!(
        ended::<u32>(records.latest("done").unwrap()).transcript,
        [1, 2, 3]
    );
    let long = ended::<u32>(records.latest("long").unwrap());
    assert_eq!(long.transcript, (0..100).collect::<Vec<_>>());
    let mut handle = leftovers::<u32>(&records).carry_on().unwrap();
    server.wait_until("SELECT count(*) > 0 FROM lane_types.lane_leases");
    commit_all(&mut handle, [9]);
    handle.complete().unwrap();
    assert_eq!(latest::<u32>(&records).transcript, [7, 8, 9]);

    let migrated = layout(&server);
    assert!(
        migrated.contains("lane_leases OWNER TO owner"),
        "{migrated}"
    );
    server.sql("DROP SCHEMA lane_types CASCADE");
    connect(patient(&server.url().replace("tester", "owner")));
    assert_eq!(migrated, layout(&server));
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_worker_of_version_1_keeps_its_lease_and_can_write_no_more() {
    let server = restored();
    server.sql("UPDATE lane_types.lane_records SET expires = now() + '1 hour'");
    let held =
        "(SELECT id, claim, writes + 1 FROM lane_types.lane_records WHERE claim IS NOT NULL)";
    let held = server.sql(held).replace('|', ",");
    let [id, claim, write] = held.split(',').collect::<Vec<_>>()[..] else {
        panic!("{held}");
    };
    // Each call that a worker of version 1 writes with.
    let calls = [
        format!("CALL lane_types.lane_append_one(1000, {held}, 'x')"),
        format!(
            "SELECT lane_types.lane_append(1000, '{{{id}}}', '{{{claim}}}', '{{{write}}}', '{{x}}')"
        ),
        format!("SELECT lane_types.lane_write(1000, {held}, 1, 1, 0, '{{x}}')"),
        format!("SELECT lane_types.lane_renew(1000, '{{{id}}}', '{{{claim}}}')"),
        format!("SELECT lane_types.lane_release({id}, {claim})"),
        "SELECT lane_types.lane_claim('new', 1, 1000)".into(),
        "SELECT lane_types.lane_revoke('new')".into(),
    ];
    let works = |call: &String| {
        let mut worker = server.session("writer").unwrap();
        worker.sql(&format!("BEGIN; {call}; ROLLBACK")).is_some()
    };
    assert!(calls.iter().all(works));

    // One is already inside its function, waiting behind the migration.
    let waiters = "SELECT count(*) FROM pg_locks WHERE NOT granted";
    let lock = server.holding("SELECT FROM lane_types.lane_records");
    let records = thread::scope(|scope| {
        let migration = scope.spawn(|| connect(patient(&server.url())));
        server.wait_until(&format!("SELECT ({waiters}) = 1"));
        let late = scope.spawn(|| works(&calls[0]));
        server.wait_until(&format!("SELECT ({waiters}) = 2"));
        drop(lock);
        assert!(!late.join().unwrap());
        migration.join().unwrap()
    });
    assert!(!calls.iter().any(works));
    // It is what such a worker checks when it connects.
    assert_eq!(
        server.sql("SELECT version FROM lane_types.lane_version"),
        "2"
    );
    assert!(matches!(
        records.open::<u32, Lane>(KEY),
        Err(Error::Busy { .. })
    ));
}
