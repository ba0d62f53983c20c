//! One URL is all the set-up, and its password is never shown.

use std::{sync::Barrier, thread};

use super::*;

const PASSWORD: &str = "hunter2";

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn many_stores_that_start_at_once_create_the_tables_once() {
    let server = Server::start();
    let together = Barrier::new(12);
    for schema in ["public", "Two-Words", "données"] {
        let start = || {
            together.wait();
            let records = connect(patient(&server.url()).schema(schema));
            records
                .delete(&format!("{:?}", thread::current().id()))
                .unwrap()
        };
        thread::scope(|scope| drop([(); 12].map(|()| scope.spawn(start))));
        assert_eq!(
            server.sql(&format!("SELECT * FROM \"{schema}\".lane_version")),
            "2"
        );
    }
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn schemas_keep_stores_apart_and_a_newer_one_is_refused() {
    let (server, default) = served();
    let url = format!("{}?schema=other", server.url());
    drop(fresh::<u32, Lane>(&connect(patient(&url)), KEY));
    assert_eq!(listed(&default), []);
    assert_eq!(
        listed(&connect(patient(&server.url()).schema("other"))).len(),
        1
    );

    server.sql("UPDATE other.lane_version SET version = 3");
    let refused = PostgresStore::connect(&url).unwrap_err().to_string();
    assert!(refused.contains("have version 3"), "{refused}");
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_renamed_schema_keeps_to_its_own_tables() {
    let (server, before) = served();
    commit_all(&mut fresh::<u32, Lane>(&before, KEY), [1]);
    server.sql("ALTER SCHEMA lane_types RENAME TO archive");
    let successor = connect(patient(&server.url()));
    commit_all(&mut fresh::<u32, Lane>(&successor, KEY), [7, 8]);

    let archive = connect(patient(&server.url()).schema("archive"));
    commit_all(&mut leftovers::<u32>(&archive).carry_on().unwrap(), [2]);
    assert_eq!(listed(&archive), [(1, 1, "dropped"), (2, 2, "dropped")]);
    assert_eq!(latest::<u32>(&archive).transcript, [1, 2]);
    assert_eq!(latest::<u32>(&successor).transcript, [7, 8]);
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_user_with_a_password_and_only_a_schema_of_its_own_can_work() {
    let mut server = Server::start();
    server.sql(&format!(
        "CREATE USER lowly PASSWORD '{PASSWORD}@/?'; CREATE SCHEMA AUTHORIZATION lowly"
    ));
    server.write(
        "pg_hba.conf",
        b"local all all trust\nhost all all 127.0.0.1/32 scram-sha-256",
    );
    server.restart();
    let url = |password: &str| server.url().replace("tester", &format!("lowly:{password}"));
    let right = url(&format!("{PASSWORD}%40%2F%3F"));

    let builder = patient(&right).schema("lowly");
    let store = builder.clone().connect().unwrap();
    let records = Records::new(store.clone());
    drop(fresh::<u32, Lane>(&records, KEY));
    let shown = [
        (format!("{builder:?} {store:?} {records:?}"), "127.0.0.1"),
        (format!("{:?}", records.latest::<u32>(KEY)), "Dropped"),
        (
            format!("{:?}", patient(&right).connect()),
            "permission denied",
        ),
        (
            format!("{:?}", patient(&url(PASSWORD)).connect()),
            "authentication failed",
        ),
    ];
    for (text, expected) in shown {
        assert!(
            text.contains(expected) && !text.contains(PASSWORD),
            "{text}"
        );
    }
}

/// Each of these is refused before any connection is tried.
#[test]
fn a_bad_url_or_setting_is_named_without_the_password() {
    let url = format!("postgres://me:{PASSWORD}@127.0.0.1/jobs");
    let with = |rest: &str| PostgresStore::builder(&format!("{url}{rest}"));
    let at = |text: &str| PostgresStore::builder(&text.replace("PASSWORD", PASSWORD));
    for (builder, cause) in [
        (
            at("mysql://me:PASSWORD@127.0.0.1"),
            "must start with `postgres://`",
        ),
        (at("postgres://me:a@PASSWORD@127.0.0.1"), "`%40`"),
        (at("postgres://127.0.0.1/jobs?password=a@PASSWORD"), "`%40`"),
        (
            at("postgres://me:PASSWORD/jobs"),
            "invalid value for option `port`",
        ),
        (
            at("postgres://127.0.0.1?sslmode=require&user=me@127.0.0.1"),
            "`%40`",
        ),
        (with("?colour=red"), "unknown option `colour`"),
        (with("?sslmode=yes"), "verify-ca or verify-full"),
        (with("?sslmode=verify-ca"), "needs `sslrootcert=FILE`"),
        (
            with("?sslmode=require&sslrootcert=system"),
            "needs `sslmode=verify-full`",
        ),
        (
            with("?sslmode=verify-full&sslrootcert=missing.pem"),
            "cannot read \"missing.pem\"",
        ),
        (with("?sslcert=me.crt"), "unknown option `sslcert`"),
        (with("?sslnegotiation=direct"), "needs `sslmode=require`"),
        (with("?host="), "needs a `host`"),
        (with("?port=1,2"), "one for each `host`"),
        (with("?hostaddr=127.0.0.1,127.0.0.1"), "for each `host`"),
        (with("?options=%00"), "option `options` must be UTF-8"),
        (with("?hunter2"), "must be `name=value`"),
        (with("?schema=a%22b"), "a schema's name"),
        (with("").schema(""), "a schema's name"),
        (with("").lease(Duration::ZERO), "the lease must be"),
        (with("").lease(Duration::MAX), "the lease must be"),
        (with("").connections(1), "from 2 to"),
    ] {
        let error = builder.connect().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(!format!("{error} {error:?}").contains(PASSWORD), "{error}");
    }
}
