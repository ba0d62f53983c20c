//! One fixture, compiled as whole crates under settings that a trybuild case cannot have.

use std::fs;
use std::path::Path;

use crate::scratch::Workspace;

const FORBIDDEN: &str = "#![forbid(unsafe_code, missing_docs, unreachable_pub, unused)]
#![forbid(nonstandard_style, rust_2018_idioms, unused_qualifications, unused_lifetimes)]
#![forbid(single_use_lifetimes, explicit_outlives_requirements, redundant_lifetimes, trivial_casts)]
#![forbid(clippy::all, clippy::pedantic)]
#![deny(clippy::nursery)]
#![allow(clippy::redundant_pub_crate)]";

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
    let fixture = include_str!("../../crates/settings.rs");
    let mut workspace = Workspace::new("settings");
    for (name, edition, attributes) in SETTINGS {
        // A macro is not shown the attributes of the crate, so each declaration repeats this one.
        let repeated = |line: &str| match name {
            "no_prelude" if line.contains("::lane_matrix(") => {
                format!("{line} #[no_implicit_prelude]\n")
            }
            _ => format!("{line}\n"),
        };
        let fixture: String = fixture.lines().map(repeated).collect();
        let source = format!("//! A setting.\n#![deny(warnings)]\n{attributes}\n{fixture}");
        workspace.package(name, edition, "", &[("src/lib.rs", &source)]);
    }
    let has_clippy = workspace.cargo("clippy --version").status.success();
    workspace.succeeds(if has_clippy {
        "clippy --all-targets"
    } else {
        "check --all-targets"
    });

    let tests = workspace.succeeds("test --lib");
    assert_eq!(tests.matches("2 passed").count(), SETTINGS.len(), "{tests}");

    workspace.succeeds("doc --no-deps --package lints");
    check_rustdoc(&workspace.target().join("doc/lints/turn"));
    check_rustdoc_of_values(&workspace.target().join("doc/lints/agent"));
}

#[test]
fn asking_for_serde_without_its_feature_says_what_to_add() {
    let source = "#[renamed::lane_matrix(crate = renamed)] pub mod turn {
        #[capabilities] pub struct Capabilities {}
        #[lanes(serde)] pub enum Lane { #[resume(Own)] Lead }
    }";
    let mut workspace = Workspace::new("no_serde");
    workspace.package("no_serde", "2024", "", &[("src/lib.rs", source)]);
    let errors = workspace.fails("check");
    assert!(
        errors.contains("needs the `serde` feature") && errors.contains("1 previous error"),
        "{errors}"
    );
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

    let calls = "    .limit(value: &amp;'a u8)  // or .maybe_limit(option)\n    \
                 .resume_own(value: u8)\n    .build()";
    assert!(lead.replace("&#39;", "'").contains(calls), "{lead}");
    for plumbing in ["_S0", "Refused", "impl-LiveLane"] {
        assert!(
            !index.contains(plumbing) && !lead.contains(plumbing),
            "{plumbing} shows"
        );
    }
    assert!(page("lanes/struct.Fork.html").contains(r"\u{202e}nobody"));
}

fn check_rustdoc_of_values(module: &Path) {
    let page = |path| fs::read_to_string(module.join(path)).unwrap();
    let (index, helper) = (page("index.html"), page("lanes/struct.Helper.html"));
    for shown in [
        "<strong>F</strong> <code>1 | 2</code>",
        "<strong>i</strong> sometimes",
        "may exceed its parent in <code>budget</code>: it must finish",
        "is started by <code>Lead</code> or <code>Helper</code>, to a depth of 2",
        "&lt;i&gt;embedders",
        "<code>cli</code> assembles",
        "Restrictions: <code>budget</code>",
        "The loop may change: <code>model</code>",
        "The loop may tighten: <code>effort</code>",
        "<code>effort</code> is narrowed by <code>::core::cmp::Ord::min</code>",
    ] {
        assert!(index.contains(shown), "no {shown} in {index}");
    }
    assert!(
        helper.contains("Helper::builder(&amp;parent)?\n    .web()  // or .maybe_web(bool)"),
        "{helper}"
    );
    for shown in [
        "Shared by every lane: <a href=\"struct.Capabilities.html#structfield.client\"><code>client</code></a> = <code>context.client</code>",
        "Every cell is compared with its parent’s. It escapes in <code>budget</code>.",
        "It is a detached child: a tool starts it.",
        "are <strong>not compared</strong>. It has no escapes.",
        "Neutral, so a child may differ freely: <code>model</code>",
        "<strong>F</strong> <strong>&lt;</strong> <code>parent.effort / 2</code>",
    ] {
        assert!(index.contains(shown), "no {shown} in {index}");
    }
    assert!(page("lanes/struct.Lead.html").contains("Lead::builder(context)"));
    assert!(page("lanes/struct.Lead.html").contains("from the settings"));
    assert!(page("hosts/cli/trait.Resolve.html").contains("tymethod.lead"));
}
