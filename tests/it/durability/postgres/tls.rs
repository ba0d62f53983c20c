//! A connection is encrypted, and its server checked, as `psql` does it for the same `sslmode`.

use std::{path::Path, process::Command};

use super::urls::{as_psql, place_of_store};
use super::*;

const MODES: [&str; 6] = [
    "disable",
    "allow",
    "prefer",
    "require",
    "verify-ca",
    "verify-full",
];

fn openssl(folder: &Path, arguments: &str) {
    let mut openssl = Command::new("openssl");
    openssl
        .current_dir(folder)
        .args(arguments.split_whitespace());
    let output = openssl.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// Makes `NAME.crt` and `NAME.key`, for a host with this alternative name.
fn certify(folder: &Path, name: &str, host: &str, signing: &str) {
    fs::write(folder.join("extensions"), host).unwrap();
    let key = format!("-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {name}.key");
    openssl(
        folder,
        &format!("req -new {key} -subj /CN={name} -out request"),
    );
    let files = format!("-in request -extfile extensions -out {name}.crt");
    openssl(folder, &format!("x509 -req {files} {signing}"));
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn each_mode_takes_what_psql_takes_and_no_more() {
    let (mut server, dir) = (Server::start(), tempfile::tempdir().unwrap());
    let folder = dir.path();
    let (authority, here) = ("basicConstraints=CA:TRUE", "subjectAltName=IP:127.0.0.1");
    let by_ours = "-CA ours.crt -CAkey ours.key -set_serial 1";
    certify(folder, "ours", authority, "-signkey ours.key");
    certify(folder, "theirs", authority, "-signkey theirs.key");
    certify(folder, "named", here, by_ours);
    certify(folder, "misnamed", "subjectAltName=DNS:other.test", by_ours);
    certify(folder, "own", here, "-signkey own.key");
    certify(folder, "expired", here, "-signkey expired.key -days -1");

    let base = server.url();
    let url = |mode: &str, root: &str| match root {
        "" => format!("{base}?sslmode={mode}"),
        root => format!(
            "{base}?sslmode={mode}&sslrootcert={}/{root}.crt",
            folder.display()
        ),
    };
    server.write("postgresql.auto.conf", b"ssl = on");
    // For each of the modes: plain, encrypted or refused.
    for (certificate, root, admitted, expected) in [
        ("named", "ours", "host", "ppeeee"),
        ("named", "ours", "hostssl", "-eeeee"),
        ("named", "ours", "hostnossl", "ppp---"),
        ("named", "theirs", "host", "ppp---"),
        ("misnamed", "ours", "host", "ppeee-"),
        ("own", "own", "host", "ppeeee"),
        ("expired", "expired", "host", "ppp---"),
        ("expired", "", "host", "ppee--"),
    ] {
        for part in ["crt", "key"] {
            let contents = fs::read(folder.join(certificate).with_extension(part)).unwrap();
            server.write(&format!("server.{part}"), &contents);
        }
        let rules = format!("local all all trust\n{admitted} all all 127.0.0.1/32 trust");
        server.write("pg_hba.conf", rules.as_bytes());
        server.restart();

        let outcomes = MODES.map(|mode| match as_psql(&url(mode, root), &[&server]) {
            Ok(place) if place.ends_with("encrypted") => 'e',
            Ok(_) => 'p',
            Err(refusal) => {
                let names_cause = refusal.contains("sslmode") || refusal.contains("pg_hba.conf");
                assert!(names_cause, "{refusal}");
                '-'
            }
        });
        assert_eq!(
            String::from_iter(outcomes),
            expected,
            "{certificate} by {root}"
        );
    }
    let refusal = place_of_store(&url("verify-full", "expired"), &[]).unwrap_err();
    assert!(refusal.contains("expired"), "{refusal}");

    // The default root file makes `require` check. Only another process can have another home.
    fs::create_dir(folder.join(".postgresql")).unwrap();
    fs::copy(folder.join("ours.crt"), folder.join(".postgresql/root.crt")).unwrap();
    let mut engine = crate::engine();
    engine.args(["records", "--store", &url("require", "")]);
    let refusal = String::from_utf8(engine.env("HOME", folder).output().unwrap().stderr).unwrap();
    assert!(refusal.contains("certificate verify failed"), "{refusal}");
}

/// Features add up across a build, so any of rustls's would reach a program's own use of it.
#[test]
fn the_library_depends_on_no_rustls() {
    let mut tree = Command::new(env!("CARGO"));
    tree.args([
        "tree",
        "--offline",
        "--package=lane-types",
        "--all-features",
    ]);
    let output = tree
        .args(["--edges=normal", "--prefix=none"])
        .output()
        .unwrap();
    let crates = String::from_utf8_lossy(&output.stdout);
    assert!(crates.contains("tokio-postgres"), "{output:?}");
    assert!(!crates.contains("rustls"), "{crates}");
}
