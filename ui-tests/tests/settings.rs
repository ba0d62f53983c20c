//! One fixture, compiled as whole crates under settings that a trybuild case cannot have.
//!
//! The crates get the library with its default features and under another name.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FORBIDDEN: &str = "#![forbid(unsafe_code, missing_docs, unreachable_pub, unused, deprecated)]
#![forbid(nonstandard_style, rust_2018_idioms, unused_qualifications, unused_lifetimes)]
#![forbid(clippy::all, clippy::pedantic)]";

/// Each crate's name, edition and attributes.
const SETTINGS: [(&str, &str, &str); 6] = [
    ("edition_2018", "2018", ""),
    ("edition_2021", "2021", ""),
    ("no_std", "2024", "#![no_std]"),
    ("no_prelude", "2024", "#![no_implicit_prelude]"),
    ("lints", "2024", FORBIDDEN),
    ("lints_2018", "2018", FORBIDDEN),
];

#[test]
fn the_fixture_is_clean_in_every_setting() {
    let workspace = write_workspace();
    let has_clippy = cargo(&workspace, &["clippy", "--version"]).is_ok();
    let lint = if has_clippy { "clippy" } else { "check" };
    cargo(&workspace, &[lint, "--all-targets"]).unwrap();

    let tests = cargo(&workspace, &["test", "--lib"]).unwrap();
    assert_eq!(tests.matches("1 passed").count(), SETTINGS.len(), "{tests}");

    cargo(&workspace, &["doc", "--no-deps", "--package", "lints"]).unwrap();
    check_rustdoc(&workspace.join("target/doc/lints/turn"));
}

fn check_rustdoc(module: &Path) {
    let page = |path| fs::read_to_string(module.join(path)).unwrap();
    let index = page("index.html");
    assert!(index.find("<table>").unwrap() < index.find("Its table comes before").unwrap());
    for link in [
        "lanes/struct.Lead.html",
        "struct.Capabilities.html#structfield.gate",
    ] {
        assert!(
            index.contains(&format!("<a href=\"{link}\">")),
            "no link to {link}"
        );
    }
    assert!(!index.contains("__") && !index.contains("capability/index.html"));

    let lead = page("lanes/struct.Lead.html");
    let condition = "when {a} \"b\" | [c]  &lt;script&gt;alert(1)&lt;/script&gt; `d https://e.f";
    assert!(lead.replace("&quot;", "\"").contains(condition), "{lead}");
    assert!(lead.contains("#12, waiting on *stars* &amp; &lt;b&gt;"));

    let builder = page("struct.LaneBuilder.html");
    assert!(builder.contains("Required on <code>Lead</code>") && builder.contains("maybe_limit"));
    for plumbing in ["maybe_gate", "_S0", "Refused", "Key"] {
        assert!(
            !builder.contains(plumbing) && !lead.contains(plumbing),
            "{plumbing} shows"
        );
    }
}

fn write_workspace() -> PathBuf {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let workspace = Path::new(env!("CARGO_TARGET_TMPDIR")).join("settings");
    let library = here.join("../lane-types");
    let fixture = include_str!("../settings/fixture.rs");
    for (name, edition, attributes) in SETTINGS {
        let package = workspace.join(name);
        fs::create_dir_all(package.join("src")).unwrap();
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '{edition}'\n\
             [dependencies]\nrenamed = {{ package = 'lane-types', path = '{}' }}\n",
            library.display()
        );
        fs::write(package.join("Cargo.toml"), manifest).unwrap();
        let source = format!("//! A setting.\n#![deny(warnings)]\n{attributes}\n{fixture}");
        fs::write(package.join("src/lib.rs"), source).unwrap();
    }
    let members = SETTINGS.map(|(name, ..)| name);
    let manifest = format!("[workspace]\nresolver = '3'\nmembers = {members:?}\n");
    fs::write(workspace.join("Cargo.toml"), manifest).unwrap();
    fs::copy(here.join("../Cargo.lock"), workspace.join("Cargo.lock")).unwrap();
    workspace
}

/// Gives cargo's standard output, or else shows its errors.
fn cargo(workspace: &Path, args: &[&str]) -> Result<String, ()> {
    let output = Command::new(env!("CARGO"))
        .current_dir(workspace)
        .env("CARGO_TARGET_DIR", workspace.join("target"))
        .env("CARGO_NET_OFFLINE", "true")
        .args(args)
        .output()
        .unwrap();
    if output.status.success() {
        return Ok(String::from_utf8(output.stdout).unwrap());
    }
    eprintln!("{}", String::from_utf8_lossy(&output.stderr));
    Err(())
}
