//! Source as people save it gives the same table, or a line in `unread`.

use expect_test::expect;

use crate::workspace::{LOOP, MANIFEST, Workspace, entries, text};

const SITES: &str = "use crate::Loop;
// Größe, 大きさ
fn lead() -> Loop {
    Loop {
        hooks: Some(Hooks::named( // a comment
            \"é
two lines\",
        )),
        web: true,
    }
}
";

fn with_sites(bytes: impl AsRef<[u8]>) -> Workspace {
    let workspace = Workspace::of(&format!("mod sites;{LOOP}"));
    workspace.write("src/sites.rs", bytes);
    workspace
}

#[test]
fn line_endings_marks_and_shebangs_change_nothing() {
    let survey = |first_line: &str, ending: &str| {
        let source = format!("{first_line}\n{SITES}").replace('\n', ending);
        with_sites(source).json(&["survey", "Loop"])
    };
    let clean = survey("", "\n");
    assert_eq!(clean["sites"][0]["line"], 5);
    assert_eq!(
        clean["sites"][0]["cells"]["hooks"]["expression"],
        "Some(Hooks::named(\"é\ntwo lines\"))"
    );
    for first_line in [
        "",
        "\u{feff}",
        "#!/usr/bin/env cargo",
        "\u{feff}#!/bin/run",
        "#![allow(unused)]",
    ] {
        for ending in ["\n", "\r\n"] {
            assert_eq!(
                survey(first_line, ending),
                clean,
                "{first_line:?} {ending:?}"
            );
        }
    }
}

#[test]
fn a_file_that_cannot_be_read_is_listed_and_the_rest_is_surveyed() {
    let workspace = Workspace::of(&format!(
        "mod sites; mod gone; #[cfg(windows)] mod optional;{LOOP}"
    ));
    workspace.write("src/sites.rs", SITES);
    workspace.write("src/latin.rs", b"fn a() {}\n// caf\xe9\n");
    workspace.write("src/open.rs", "fn a() {}\nfn b() {\n");
    workspace.write("src/wrong.rs", "fn a() {}\n\nfn b() -> Loop { let = 1; }\n");
    workspace.write("src/item.rs", "fn a() {\n    struct 1;\n}\n");
    workspace.write("src/unrelated.rs", "fn a() { let = 1; }\n");
    workspace.write("src/huge.rs", " ".repeat(9 << 20));
    workspace.write("src/empty.rs", "");
    workspace.write("other/Cargo.toml", "[package");
    expect![[r#"
        lead: hooks=set web=set
        other/Cargo.toml:1: cargo's usual layout is assumed, since it cannot be read: unclosed table, expected `]`
        src/huge.rs:1: it is larger than 8 MiB
        src/item.rs:2: it does not parse: expected identifier
        src/latin.rs:2: it is not UTF-8, as Rust source must be
        src/lib.rs:1: the file of `gone` is missing
        src/open.rs:2: it does not parse: a bracket, a quote or a comment is not closed, or a character is not Rust
        src/wrong.rs:3: it does not parse: expected one of: identifier, `::`, `<`, `_`, literal, `const`, `ref`, `mut`, `&`, parentheses, square brackets, `..`, `const`
    "#]].assert_eq(&workspace.table("Loop"));
}

#[test]
fn a_body_is_found_whatever_stands_before_it() {
    let source = "
        use std::{fmt, io};
        const MAKE: fn() -> Pair = Pair { first: 1 }.first;
        const fn constant() -> Loop { SITE }
        fn generic<const N: usize, F: Fn() -> u8>() -> Sized<{ N + 1 }> where F: Send { SITE; }
        impl<T: Fn() -> u8> Host<T, { 2 }> { pub(crate) async fn method() { SITE; } }
        trait Lane { fn declared(); fn provided() { SITE; } }
        cfg_rt! { fn in_a_macro() { SITE; } }
        fn outer() {
            use crate::Loop as Turn;
            if ready { Turn { hooks: None, web: true }; }
            #[inline] fn inner() { SITE; }
            #[cfg(test)] fn test_helper() { SITE; }
            #[cfg(test)] { fn in_a_test_block() { SITE; } }
            spawn(async move { const { 1 }; impl Local { fn deep() { SITE; } } });
        }";
    let source = source.replace("SITE", "Loop { hooks: None, web: true }");
    let survey = Workspace::of(&format!("{LOOP}{source}")).json(&["survey", "Loop"]);
    let sites = entries(&survey["sites"]).iter();
    let functions: Vec<&str> = sites.map(|site| text(&site["function"])).collect();
    expect!["constant generic method provided in_a_macro outer inner deep"]
        .assert_eq(&functions.join(" "));
    assert_eq!(entries(&survey["unread"]).len(), 0);
}

#[test]
fn ignored_files_and_build_output_are_passed_over() {
    let workspace = with_sites(SITES);
    workspace.write(".gitignore", "/vendor\ngenerated.rs\n");
    for path in [
        "vendor/lib.rs",
        "src/generated.rs",
        "target/debug/out.rs",
        ".cache/old.rs",
    ] {
        workspace.write(path, SITES);
    }
    assert_eq!(workspace.table("Loop"), "lead: hooks=set web=set\n");
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_loops_end() {
    use std::os::unix::fs::symlink;

    let outside = Workspace::new(&[
        ("shared.rs", &SITES.replace("lead", "shared")),
        ("Cargo.toml", MANIFEST),
    ]);
    let workspace = Workspace::of(&format!(
        "mod sites; mod twin; mod shared; mod ring; mod again;{LOOP}"
    ));
    workspace.write("src/sites.rs", SITES);
    let link = |target: &std::path::Path, name: &str| {
        symlink(target, workspace.path().join(name)).unwrap();
    };
    link("sites.rs".as_ref(), "src/twin.rs");
    link("ring.rs".as_ref(), "src/ring.rs");
    link(".".as_ref(), "src/again");
    link("lib.rs".as_ref(), "src/mod.rs");
    link("..".as_ref(), "src/up");
    link(&outside.path().join("shared.rs"), "src/shared.rs");
    link(outside.path(), "member");
    expect![[r#"
        shared: hooks=set web=set
        lead: hooks=set web=set
        member:1: it is a link to a package outside the folder
        src/lib.rs:1: the file of `ring` is missing
    "#]]
    .assert_eq(&workspace.table("Loop"));
}

/// Each is an opening, what is in the middle, and a closing.
const NESTINGS: [[&str; 3]; 12] = [
    ["(", "1", ")"],
    ["{", "1", "}"],
    ["[", "1", "]"],
    ["!", "1", ""],
    ["1 + ", "1", ""],
    ["", "a", ".b()"],
    ["|a, b| ", "1", ""],
    ["if a { 1 } else ", "{ 1 }", ""],
    ["f::<A, ", "B", ">"],
    ["vec![", "1", "]"],
    ["loop { ", "1", "}"],
    ["{ mod a { const A: u8 = ", "1", "; } }"],
];

fn nested(depth: usize) -> Workspace {
    let workspace = Workspace::of(LOOP);
    for (number, [opening, middle, closing]) in NESTINGS.into_iter().enumerate() {
        let expression = opening.repeat(depth) + middle + &closing.repeat(depth);
        workspace.write(
            &format!("src/deep_{number}.rs"),
            format!("fn site() {{ crate::Loop {{ hooks: None, web: {expression} }}; }}"),
        );
    }
    workspace
}

#[test]
fn deep_nesting_is_read_or_refused() {
    let shallow = nested(300).json(&["survey", "Loop"]);
    assert_eq!(
        (
            entries(&shallow["sites"]).len(),
            entries(&shallow["unread"])
        ),
        (NESTINGS.len(), &[][..])
    );

    // About the most that the limit lets through.
    let near = nested(2400).json(&["survey", "Loop"]);
    assert_eq!(
        entries(&near["sites"]).len() + entries(&near["unread"]).len(),
        NESTINGS.len()
    );

    let deep = nested(20_000).json(&["survey", "Loop"]);
    let reasons: Vec<&str> = entries(&deep["unread"])
        .iter()
        .map(|unread| text(&unread["reason"]))
        .collect();
    assert_eq!(
        reasons,
        ["it is nested or chained more than 5000 tokens deep"; NESTINGS.len()]
    );
}

#[test]
fn long_generated_lists_are_not_taken_for_nesting() {
    let table = "A | B, 1 << 2, ".repeat(3000);
    let arms = "A | B => {} C if a < b => 1, ".repeat(2000);
    let items = "/// Docs.\nfn f() {} ".repeat(2000);
    let generated =
        format!("{SITES} const T: [u8; 9] = [{table}]; fn m() {{ match a {{ {arms} }} }} {items}");
    assert_eq!(
        with_sites(generated).table("Loop"),
        "lead: hooks=set web=set\n"
    );
}

#[test]
fn a_folder_without_source_is_bad_input() {
    let run = Workspace::new(&[("notes.txt", "")]).run(&["survey"]);
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("has no Rust source"));
}
