//! The PostgreSQL store, against a real server. `.ci/run postgres` installs one and runs these.

#![cfg(unix)]

mod connections;
mod failover;
mod leases;
mod migration;
mod mixed_faults;
pub(crate) mod proxy;
mod readers;
mod set_up;
mod stalls;
mod tls;
mod urls;

use lane_tests::postgres::Server;
use lane_types::durability::{Error, PostgresBuilder, PostgresStore, check_store};

use super::*;

fn connect(builder: PostgresBuilder) -> Records {
    Records::new(builder.connect().unwrap())
}

/// A server, and its records under settings that no load on the machine can upset.
pub(crate) fn served() -> (Server, Records) {
    let server = Server::start();
    let records = connect(patient(&server.url()));
    (server, records)
}

fn patient(url: &str) -> PostgresBuilder {
    PostgresStore::builder(url)
        .lease(PATIENCE)
        .timeout(PATIENCE)
}

/// Long enough that no load on the machine keeps a healthy worker from renewing it.
const LEASE: Duration = Duration::from_secs(3);

const PAST_THE_LEASE: Duration = Duration::from_secs(4);

/// Adds a user who is no superuser, and gives a URL for it.
fn add_user(server: &Server, name: &str) -> String {
    server.sql(&format!(
        "CREATE USER {name}; GRANT CREATE ON DATABASE postgres TO {name}"
    ));
    server.url().replace("tester", name)
}

/// The reason that a claim was lost for.
fn loss(error: &Error) -> String {
    assert!(matches!(error, Error::ClaimLost { .. }), "{error}");
    error.to_string()
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn it_conforms() {
    let server = Server::start();
    check_store(|| patient(&server.url()).connect().unwrap()).unwrap();
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_folders_records_are_copied_there_and_back() {
    let (_server, records) = served();
    let (folder, back) = (version_1::stored(), Folder::new());
    assert_eq!(folder.records.copy_to(&records).unwrap().keys, 5);
    assert_eq!(records.copy_to(&back.records).unwrap().keys, 5);
    for copy in [&records, &back.records] {
        assert_eq!(
            copy.list().unwrap().attempts,
            folder.records.list().unwrap().attempts
        );
        let handle = leftovers_of::<u32, Worker>(copy, "seeded")
            .carry_on()
            .unwrap();
        assert_eq!(handle.transcript(), [9, 5, 6, 7, 8]);
    }
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn compaction_and_deletion_leave_no_rows_behind() {
    let (server, records) = served();
    let mut handle = fresh::<String, Lane>(&records, KEY);
    (0..10).for_each(|_| handle.replace(vec!["x".repeat(500_000)]).unwrap());
    let stored = server.sql("SELECT sum(length(bytes)) FROM lane_types.lane_pieces");
    assert!(stored.parse::<u64>().unwrap() < 1_500_000 + (1 << 20));

    drop(handle);
    assert!(records.delete(KEY).unwrap() && !records.delete("never used").unwrap());
    for table in ["records", "pieces"] {
        assert_eq!(
            server.sql(&format!("SELECT count(*) FROM lane_types.lane_{table}")),
            "0"
        );
    }
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_write_that_the_server_refuses_is_handed_back_and_can_be_tried_again() {
    let (server, records) = served();
    let mut handle = fresh::<String, Lane>(&records, KEY);
    server.sql("ALTER TABLE lane_types.lane_pieces ADD CONSTRAINT no_room CHECK (false) NOT VALID");
    let unwritten = handle.commit("private".into()).unwrap_err();
    assert!(matches!(unwritten.error, Error::Store { .. }));
    assert!(
        unwritten.to_string().ends_with(r#"constraint "no_room""#),
        "{unwritten}"
    );

    server.sql("ALTER TABLE lane_types.lane_pieces DROP CONSTRAINT no_room");
    handle.commit(*unwritten.value).unwrap();
    handle.complete().unwrap();
    assert_eq!(latest::<String>(&records).transcript, ["private"]);
}
