//! A connection is encrypted, and its server checked, as `sslmode` asks.

use std::{path::Path, process::Command};

use super::*;

/// Makes `NAME.crt` and `NAME.key`.
fn certify(folder: &Path, name: &str, options: &str) {
    let mut openssl = Command::new("openssl");
    let request = format!(
        "req -x509 -nodes -newkey rsa:2048 -subj /CN={name} -keyout {name}.key -out {name}.crt {options}"
    );
    let output = openssl
        .current_dir(folder)
        .args(request.split_whitespace())
        .output();
    assert!(output.as_ref().unwrap().status.success(), "{output:?}");
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn each_mode_takes_what_it_should_and_no_more() {
    let (mut server, dir) = (Server::start(), tempfile::tempdir().unwrap());
    let (url, folder) = (server.url(), dir.path());
    let assert_gives = |options: &str, expected: &str| {
        let options = options.replace(" by ", &format!("&sslrootcert={}/", folder.display()));
        let connected = patient(&format!("{url}?sslmode={options}")).connect();
        let outcome = connected.map_or_else(|error| error.to_string(), |_| "connected".into());
        assert!(outcome.contains(expected), "{options}: {outcome}");
    };
    assert_gives("prefer", "connected");
    assert_gives("require", "does not support TLS");

    let signed = "-CA ours.crt -CAkey ours.key -addext basicConstraints=CA:FALSE -addext";
    certify(folder, "ours", "");
    certify(folder, "theirs", "");
    certify(
        folder,
        "named",
        &format!("{signed} subjectAltName=IP:127.0.0.1"),
    );
    certify(
        folder,
        "misnamed",
        &format!("{signed} subjectAltName=DNS:other.test"),
    );
    server.write("postgresql.auto.conf", b"ssl = on");
    server.write(
        "pg_hba.conf",
        b"local all all trust\nhostssl all all 127.0.0.1/32 trust",
    );
    let mut serve = |name: &str| {
        for part in ["crt", "key"] {
            let contents = fs::read(folder.join(name).with_extension(part)).unwrap();
            server.write(&format!("server.{part}"), &contents);
        }
        server.restart();
    };

    serve("named");
    assert_gives("disable", "no encryption");
    for options in [
        "prefer",
        "require",
        "verify-ca by ours.crt",
        "verify-full by ours.crt",
    ] {
        assert_gives(options, "connected");
    }
    for options in [
        "verify-full",
        "require by theirs.crt",
        "verify-full by theirs.crt",
    ] {
        assert_gives(options, "UnknownIssuer");
    }
    serve("misnamed");
    assert_gives("verify-ca by ours.crt", "connected");
    assert_gives("verify-full by ours.crt", "not valid for name");
    serve("theirs");
    assert_gives("verify-ca by theirs.crt", "connected");
    assert_gives("verify-ca by ours.crt", "invalid peer certificate");
}
