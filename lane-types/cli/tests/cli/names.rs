//! Which item a name means, and which code is test code.

use expect_test::expect;

use crate::workspace::{LOOP, MANIFEST, Workspace, summary};

fn site(name: &str) -> String {
    format!("fn {name}() {{ crate::Loop {{ hooks: None, web: true }}; }}\n")
}

#[test]
fn test_code_is_left_out_unless_asked_for() {
    let library = format!(
        r#"{LOOP}
        #[cfg(test)] mod checks;
        #[cfg(all(test, unix))] #[path = "elsewhere/more.rs"] mod more;
        #[cfg(test)] mod inline {{ mod deep; {} }}
        #[cfg(not(test))] {}
        #[cfg(any(test, feature = "demo"))] {}
        #[tokio::test] {}
        mod marked;
        mod tests;"#,
        site("in_inline"),
        site("outside_tests"),
        site("in_a_demo"),
        site("in_a_test"),
    );
    let workspace = Workspace::new(&[
        (
            "Cargo.toml",
            &format!("{MANIFEST}[[test]]\nname = \"it\"\npath = \"it/main.rs\""),
        ),
        ("src/lib.rs", &library),
        (
            "src/checks.rs",
            &format!("mod support; {}", site("in_checks")),
        ),
        ("src/checks/support.rs", &site("in_support")),
        ("src/elsewhere/more.rs", &site("in_more")),
        ("src/inline/deep.rs", &site("in_deep")),
        (
            "src/marked.rs",
            &format!("#![cfg(test)] {}", site("in_marked")),
        ),
        ("src/tests.rs", &site("only_named_so")),
        ("it/main.rs", &site("in_a_listed_test")),
        ("tests/whole.rs", &site("in_the_tests_folder")),
        ("benches/speed.rs", &site("in_a_benchmark")),
    ]);
    expect![[r#"
        outside_tests: hooks=empty web=set
        in_a_demo: hooks=empty web=set
        only_named_so: hooks=empty web=set
    "#]]
    .assert_eq(&workspace.table("Loop"));
    let with_tests = summary(&workspace.json(&["survey", "Loop", "--tests"]));
    assert_eq!(
        with_tests.matches("hooks=empty").count(),
        13,
        "{with_tests}"
    );
}

#[test]
fn paths_are_followed_across_crates() {
    let workspace = Workspace::new(&[
        ("Cargo.toml", "[workspace]\nmembers = [\"*\"]"),
        (
            "core/Cargo.toml",
            "[package]\nname = \"agent-core\"\nversion.workspace = true",
        ),
        (
            "core/src/lib.rs",
            "mod inner; pub use inner::*; cfg_rt! { pub mod wrapped; } include!(\"part.rs\");",
        ),
        ("core/src/inner/mod.rs", LOOP),
        (
            "core/src/wrapped.rs",
            "use super::Loop; fn wrapped() { Loop { hooks: None, web: true }; }",
        ),
        (
            "core/src/part.rs",
            "fn included() { Loop { hooks: None, web: true }; }",
        ),
        (
            "cli/Cargo.toml",
            "[package]\nname = \"cli\"\n[dependencies]\nengine = { package = \"agent-core\" }",
        ),
        (
            "cli/src/main.rs",
            "fn main() { use engine::Loop as Turn; Turn { hooks: Some(h), web: true }; }",
        ),
        (
            "cli/src/bin/serve.rs",
            "fn serve() { agent_core::Loop { hooks: None, web: false }; }",
        ),
        (
            "cli/examples/foreign.rs",
            "use other::Loop; fn foreign() { Loop { speed: 1 }; }",
        ),
    ]);
    expect![[r#"
        serve: hooks=empty web=empty
        main: hooks=set web=set
        included: hooks=empty web=set
        wrapped: hooks=empty web=set
    "#]]
    .assert_eq(&workspace.table("Loop"));
}

#[test]
fn two_types_of_one_name_are_kept_apart() {
    let workspace = Workspace::of(
        "
        mod agent {
            pub struct Config { pub hooks: Option<Hooks> }
            fn lead() -> Config { Config { hooks: Some(h) } }
        }
        mod ui {
            pub struct Config { pub hooks: Option<Hooks> }
            fn screen() -> Config { Config { hooks: None } }
        }
        mod fleet { use crate::agent::Config; fn worker() -> Config { Config { hooks: None } } }
        mod lost { prelude!(); fn which() -> Config { Config { hooks: None } } }
        ",
    );
    expect![[r#"
        lead: hooks=set
        worker: hooks=empty
        src/lib.rs:7: this is another `Config`, whose sites are not in the table; for those, survey `ui::Config`
        src/lib.rs:11: the imports do not show whether this `Config` is `agent::Config` or another of that name
    "#]].assert_eq(&workspace.table("Config"));
    expect![[r#"
        screen: hooks=empty
        src/lib.rs:11: the imports do not show whether this `Config` is `ui::Config` or another of that name
    "#]].assert_eq(&workspace.table("ui::Config"));
}

#[test]
fn imports_and_aliases_in_a_ring_end() {
    let ring = "mod a { pub use crate::b::*; pub use crate::b::Turn; } mod b { pub use crate::a::*; pub use crate::a::Turn; }
        type One = Other; type Other = One; struct Holder { one: One } struct Turn;
        fn site(holder: Holder) { a::Turn { hooks: holder.one }; a::Loop { hooks: None, web: true }; }";
    assert_eq!(
        Workspace::of(&format!("{LOOP}{ring}")).table("Loop"),
        "site: hooks=empty web=set\n"
    );
}

#[test]
fn a_wrong_name_is_told_the_near_ones() {
    let run = Workspace::of(LOOP).run(&["survey", "Lop"]);
    assert_eq!((run.status, &*run.stdout), (1, ""));
    expect![[r#"
        error: no struct with named fields and no function is called `Lop`
        help: did you mean `Loop`?
        help: `cargo lanes survey` lists the likely ones; test code is read only with `--tests`
    "#]]
    .assert_eq(&run.stderr);
}
