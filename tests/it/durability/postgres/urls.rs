//! A URL reaches the server that `psql` reaches with it, as the same user and with the same protection.

use std::{env, process::Command};

use lane_tests::postgres::programs;

use super::*;

/// Where a connection has got to: its server's port, its user and database, and how it travels.
const PLACE: &str = "SELECT DISTINCT current_setting('port'), usename, datname,
        CASE WHEN ssl THEN 'encrypted' WHEN client_addr IS NULL THEN 'socket' ELSE 'plain' END
    FROM pg_stat_activity JOIN pg_stat_ssl USING (pid)";

/// Where `url` takes the store, or why it does not. It asserts that `psql` fares the same.
pub(super) fn as_psql(url: &str, servers: &[&Server]) -> Result<String, String> {
    let mut psql = Command::new(programs().join("psql"));
    let ask = format!("{PLACE} WHERE pid = pg_backend_pid()");
    psql.env_clear().args(["-XqtAw", "-c", &ask, url]);
    let output = psql.output().unwrap();
    let theirs = String::from_utf8(output.stdout).unwrap();

    let ours = place_of_store(url, servers);
    let theirs = output.status.success().then(|| theirs.trim());
    assert_eq!(ours.as_deref().ok(), theirs, "{url}: {ours:?}");
    ours
}

pub(super) fn place_of_store(url: &str, servers: &[&Server]) -> Result<String, String> {
    let name = format!("store_{}", fastrand::u64(..));
    let joint = if url.contains('?') { '&' } else { '?' };
    // A schema that is never created, so that any user and a standby will do.
    let store = patient(&format!("{url}{joint}application_name={name}")).schema("unmade");
    let _store = store.connect().map_err(|error| error.to_string())?;
    let ask = format!("{PLACE} WHERE application_name = '{name}'");
    Ok(servers.iter().map(|server| server.sql(&ask)).collect())
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn each_url_goes_where_psql_goes() {
    let first = Server::start();
    first.sql("CREATE USER \"it's me\" SUPERUSER");
    first.sql("CREATE DATABASE \"a b\"");
    let second = first.standby();
    let folder = first.socket_folder().to_str().unwrap();
    let (one, two) = (first.port().to_string(), second.port().to_string());

    let at_first = Ok("ONE|tester|postgres|plain");
    let at_second = Ok("TWO|tester|postgres|plain");
    let at_socket = Ok("ONE|tester|postgres|socket");
    for (url, expected) in [
        ("tester@127.0.0.1:ONE/postgres", at_first),
        // `%3` before a digit is that digit, encoded.
        ("tester@localhost:%3TWO/postgres", at_second),
        ("tester@127.0.0.1:ONE/postgres?port=TWO", at_second),
        (
            "tester@127.0.0.1:ONE/postgres?port=ONE&p%6Frt=TWO",
            at_second,
        ),
        ("tester@127.0.0.1:ONE/postgres?host=FOLDER", at_socket),
        ("tester@ENCODED:ONE/postgres?sslmode=require", at_socket),
        ("tester@ENCODED:ONE/postgres?host=127.0.0.1", at_first),
        ("tester@:ONE/postgres?hostaddr=127.0.0.1", at_first),
        ("tester@ENCODED:ONE/postgres?hostaddr=127.0.0.1", at_first),
        (
            "/postgres?user=tester&host=127.0.0.1,FOLDER&port=TWO,ONE",
            at_second,
        ),
        (
            "tester@[::ffff:127.0.0.1]:TWO,127.0.0.1:TWO/postgres",
            at_second,
        ),
        ("tester@127.0.0.1:TWO,127.0.0.1:ONE/postgres", at_second),
        ("tester@ENCODED:TWO,127.0.0.1:ONE/postgres", at_first),
        (
            "tester@127.0.0.1:TWO,127.0.0.1:ONE/postgres?target_session_attrs=read-write",
            at_first,
        ),
        (
            "tester@127.0.0.1:ONE/postgres?user=it%27s%20me&dbname=a%20b",
            Ok("ONE|it's me|a b|plain"),
        ),
        (
            "it's%20me:@127.0.0.1:ONE/a%20b",
            Ok("ONE|it's me|a b|plain"),
        ),
        (
            "tester@127.0.0.1:ONE",
            Err("database \"tester\" does not exist"),
        ),
        (
            "nobody@127.0.0.1:ONE,127.0.0.1:TWO/postgres",
            Err("role \"nobody\" does not exist"),
        ),
        (
            "tester@127.0.0.1:ONE/postgres?sslmode=",
            Err("`sslmode` must be"),
        ),
        (
            "tester@127.0.0.1:ONE/postgres?sslmode=require",
            Err("does not support TLS"),
        ),
        ("tester@127.0.0.1:ONE/postgres?port=ONE,TWO", Err("`port`")),
        (
            "tester@127.0.0.1:ONE/postgres?Host=127.0.0.1",
            Err("unknown option `Host`"),
        ),
    ] {
        let with_ports = |text: &str| text.replace("ONE", &one).replace("TWO", &two);
        let url = with_ports(url).replace("ENCODED", &folder.replace('/', "%2F"));
        let url = format!("postgresql://{}", url.replace("FOLDER", folder));
        match (as_psql(&url, &[&first, &second]), expected) {
            (Ok(place), Ok(expected)) => assert_eq!(place, with_ports(expected), "{url}"),
            (Err(refusal), Err(expected)) => assert!(refusal.contains(expected), "{refusal}"),
            (outcome, _) => panic!("{url}: {outcome:?}"),
        }
    }
}

#[test]
#[ignore = "a child process of the test below"]
fn child_connects() {
    if let Ok(url) = env::var("CHILD_TEST_URL") {
        println!("{:?}", patient(&url).connect().map(|_| "connected"));
    }
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn a_variable_that_asks_for_protection_is_obeyed_or_refused() {
    let server_without_tls = Server::start();
    for (variable, value, options, expected) in [
        ("PGSSLMODE", "verify-full", "", "does not support TLS"),
        ("PGSSLMODE", "verify-full", "?sslmode=disable", "connected"),
        ("PGSSLMODE", "", "", "connected"),
        ("PGSSLROOTCERT", "system", "", "does not support TLS"),
        ("PGCHANNELBINDING", "require", "", "channel binding"),
        ("PGSSLCRL", "revoked.crl", "", "`PGSSLCRL` is set"),
        ("PGGSSENCMODE", "require", "", "`PGGSSENCMODE` is set"),
        ("PGGSSENCMODE", "disable", "", "connected"),
    ] {
        let mut child = Command::new(env::current_exe().unwrap());
        child.args(["--ignored", "--nocapture", "urls::child_connects"]);
        child.env("CHILD_TEST_URL", server_without_tls.url() + options);
        let output = child.env(variable, value).output().unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(said.contains(expected), "{variable}={value}: {said}");
    }
}
