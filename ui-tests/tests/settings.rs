//! One fixture, compiled as whole crates under settings that a trybuild case cannot have.
//!
//! The crates get the library with its default features and under another name.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FORBIDDEN: &str = "#![forbid(unsafe_code, missing_docs, unreachable_pub, unused)]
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
    let fixture = include_str!("../settings/fixture.rs");
    let packages = SETTINGS.map(|(name, edition, attributes)| {
        (
            name,
            edition,
            format!("//! A setting.\n#![deny(warnings)]\n{attributes}\n{fixture}"),
        )
    });
    let workspace = write_workspace("clean", &packages);
    let has_clippy = cargo(&workspace, &["clippy", "--version"]).is_ok();
    let lint = if has_clippy { "clippy" } else { "check" };
    let run = |args: &[&str]| cargo(&workspace, args).unwrap_or_else(|errors| panic!("{errors}"));
    run(&[lint, "--all-targets"]);

    let tests = run(&["test", "--lib"]);
    assert_eq!(tests.matches("1 passed").count(), SETTINGS.len(), "{tests}");

    run(&["doc", "--no-deps", "--package", "lints"]);
    check_rustdoc(&workspace.join("../target/doc/lints/turn"));
}

/// Outside a test build rustc removes a `#[test]` function, so trybuild cannot show these.
#[test]
fn a_witness_that_would_not_run_fails_a_real_test_build() {
    let matrix = "#[renamed::lane_matrix(crate = renamed, witnesses)] pub mod turn {
        #[capabilities] pub struct Slots {}
        #[lanes] pub enum Lane { #[resume(Own)] Lead }
    }
    renamed::require_witnesses!(turn);";
    let witness = "#[renamed::witness(crate::turn, Lead(resume))]";
    let cases = [
        (
            format!("#[test] {witness} fn swapped() {{}}"),
            "`#[witness]` goes above `#[test]`",
        ),
        (
            format!("pub fn outer() {{ mod inner {{ {witness} #[test] fn nested() {{}} }} }}"),
            "never runs",
        ),
    ];
    for (test, message) in cases {
        let workspace = write_workspace(
            "misplaced",
            &[("misplaced", "2024", format!("{matrix}\n{test}"))],
        );
        let errors = cargo(&workspace, &["test", "--lib", "--no-run"]).unwrap_err();
        assert!(
            errors.contains(message) && errors.contains("1 previous error"),
            "{errors}"
        );
    }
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

/// Writes a library crate for each name, edition and source.
fn write_workspace(name: &str, packages: &[(&str, &str, String)]) -> PathBuf {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let workspace = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("settings")
        .join(name);
    let library = here.join("../lane-types");
    for (name, edition, source) in packages {
        let package = workspace.join(name);
        fs::create_dir_all(package.join("src")).unwrap();
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '{edition}'\n\
             [dependencies]\nrenamed = {{ package = 'lane-types', path = '{}' }}\n",
            library.display()
        );
        fs::write(package.join("Cargo.toml"), manifest).unwrap();
        fs::write(package.join("src/lib.rs"), source).unwrap();
    }
    let members: Vec<_> = packages.iter().map(|(name, ..)| name).collect();
    let manifest = format!("[workspace]\nresolver = '3'\nmembers = {members:?}\n");
    fs::write(workspace.join("Cargo.toml"), manifest).unwrap();
    fs::copy(here.join("../Cargo.lock"), workspace.join("Cargo.lock")).unwrap();
    workspace
}

/// Gives cargo's standard output if it succeeds, or else its errors.
fn cargo(workspace: &Path, args: &[&str]) -> Result<String, String> {
    let output = Command::new(env!("CARGO"))
        .current_dir(workspace)
        .env("CARGO_TARGET_DIR", workspace.join("../target"))
        .env("CARGO_NET_OFFLINE", "true")
        .args(args)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}
