//! The declaration that `--draft` prints, and the whole way from there to a matrix that builds.

use std::fs;
use std::path::Path;
use std::process::Command;

use expect_test::expect;
use serde_json::Value;

use crate::workspace::{LOOP, Workspace, entries, text};

/// Each struct or function, and each site, stands between `/*<*/` and `/*>*/`.
const ENGINES: [(&str, &str); 3] = [
    ("Loop", include_str!("engines/literals.rs")),
    ("Engine", include_str!("engines/chains.rs")),
    ("run_loop", include_str!("engines/parameters.rs")),
];

#[test]
fn it_invents_nothing_and_changes_no_file() {
    let (name, source) = ENGINES[0];
    let workspace = Workspace::of(source);
    expect![[r#"
        // Put this in place of `Loop`, at src/lib.rs:19.
        // Each TODO is something that the source does not show.
        #[lane_types::lane_matrix]
        pub(crate) mod turn {
            #[allow(unused_imports)]
            use super::*;

            #[capabilities]
            /// What a turn may do.
            #[derive(Clone)]
            pub(crate) struct Loop<'a> {
                #[capability(shared)]
                pub(super) client: Option<&'a Client>,
                // It pauses the turn.
                pub gate: Option<&'a dyn Gate>,
                pub(crate) hooks: Option<Hooks>,
                pub(super) web: bool,
                pub(super) r#type: super::Lane,
            }

            #[lanes]
            pub(crate) enum Lane {
                // From `lead`, at src/lib.rs:29.
                #[resume(Own)] // TODO: a placeholder. Who resumes it: Own, Parent or Redispatch?
                #[bound(gate, web, r#type)]
                #[conditional(hooks, when = "TODO: when?")]
                Lead,

                // From `worker`, at src/lib.rs:41.
                #[resume(Own)] // TODO: a placeholder. Who resumes it: Own, Parent or Redispatch?
                #[bound(hooks, r#type)]
                #[deferred(gate, web, waiting_on = "a decision")]
                Worker,

                // From `fork`, at src/lib.rs:46.
                #[resume(Own)] // TODO: a placeholder. Who resumes it: Own, Parent or Redispatch?
                #[bound(r#type)] // TODO: copied. Is it inherited?
                #[conditional(web, when = "TODO: when?")]
                #[conditional(gate, hooks, when = "TODO: copied. Is it inherited?")]
                Fork,
            }
        }
        #[allow(unused_imports)]
        pub(crate) use self::turn::Loop;

        // Each site's calls give a `turn::Assembly`, which derefs to the struct.
        //
        // src/lib.rs:29, in `lead`:
        //     turn::lanes::Lead::builder()
        //         .maybe_client(Some(&host.client))
        //         .gate(&*host.gate)
        //         .maybe_hooks(host.hooks.clone())
        //         .web()
        //         .r#type(Lane)
        //         .resume_own()
        //         .build()
        //
        // src/lib.rs:41, in `worker`:
        //     turn::lanes::Worker::builder()
        //         .maybe_client(Some(&host.client))
        //         .hooks(Option::unwrap(hooks))
        //         .r#type(Default::default())
        //         .resume_own()
        //         .build()
        //
        // src/lib.rs:46, in `fork`:
        //     turn::lanes::Fork::builder()
        //         .maybe_client(Some(&host.client))
        //         .maybe_gate(parent.gate.clone())
        //         .maybe_hooks(parent.hooks.clone())
        //         .maybe_web(host.web)
        //         .r#type(parent.r#type.clone())
        //         .resume_own()
        //         .build()
    "#]]
    .assert_eq(&workspace.output(&["survey", name, "--draft"]));
    assert_eq!(
        fs::read_to_string(workspace.path().join("src/lib.rs")).unwrap(),
        source
    );
}

#[test]
fn it_says_what_stands_in_the_way() {
    let workspace = Workspace::of(
        "struct Loop { hooks: Option<Hooks>, io: Io, ready: bool }
        struct Io { gate: Option<Gate> }
        impl Default for Loop { fn default() -> Self { load() } }
        mod turn { fn lead() { super::Loop { io: super::Io { gate: Some(g) }, ready: true, ..Default::default() }; } }
        fn worker() { Loop { hooks: None, io: Io { gate: None }, ready: false }; }",
    );
    expect![[r#"
        // Put this in place of `Loop`, at src/lib.rs:1.
        // Each TODO is something that the source does not show.
        // TODO: delete the `Default` at src/lib.rs:3, which a matrix refuses.
        // TODO: rename the field `ready`, since the builder has a method of that name.
        // TODO: the sites differ in `io.gate`. Make it a field of this struct, to have it checked.
        #[lane_types::lane_matrix]
        mod turn_matrix {
            #[allow(unused_imports)]
            use super::*;

            #[capabilities]
            pub(super) struct Loop { pub(super) hooks: Option<Hooks>, pub(super) io: Io, pub(super) ready: bool }

            #[lanes]
            pub(super) enum Lane {
                // From `lead`, at src/lib.rs:4.
                #[resume(Own)] // TODO: a placeholder. Who resumes it: Own, Parent or Redispatch?
                #[bound(io, ready)]
                #[conditional(hooks, when = "TODO: the survey could not follow it")]
                Lead,

                // From `worker`, at src/lib.rs:5.
                #[resume(Own)] // TODO: a placeholder. Who resumes it: Own, Parent or Redispatch?
                #[bound(io)]
                #[deferred(hooks, ready, waiting_on = "a decision")]
                Worker,
            }
        }
        #[allow(unused_imports)]
        use self::turn_matrix::Loop;

        // Each site's calls give a `turn_matrix::Assembly`, which derefs to the struct.
        //
        // src/lib.rs:4, in `lead`:
        //     crate::turn_matrix::lanes::Lead::builder()
        //         .maybe_hooks(todo!()) // TODO: it is made in `Loop::default`
        //         .io(super::Io { gate: Some(g) })
        //         .ready()
        //         .resume_own()
        //         .build()
        //
        // src/lib.rs:5, in `worker`:
        //     turn_matrix::lanes::Worker::builder()
        //         .io(Io { gate: None })
        //         .resume_own()
        //         .build()
    "#]].assert_eq(&workspace.output(&["survey", "Loop", "--draft"]));
}

#[test]
fn it_needs_a_name_and_a_site() {
    let workspace = Workspace::of(LOOP);
    assert_eq!(workspace.run(&["survey", "--draft"]).status, 2);
    assert_eq!(
        workspace
            .run(&["survey", "Loop", "--draft", "--format", "json"])
            .status,
        2
    );
    let run = workspace.run(&["survey", "Loop", "--draft"]);
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("no lane to declare"));
}

#[test]
fn a_pasted_draft_builds_and_its_report_agrees_with_the_survey() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manifest = format!(
        "[package]\nname = 'adopted'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\n\
         incremental = false\n\
         [dependencies]\nlane-types = {{ path = '{}', features = ['report'] }}",
        checkout.join("lane-types").display()
    );
    let adopted = Workspace::new(&[("Cargo.toml", &manifest)]);
    adopted.write("Cargo.lock", fs::read(checkout.join("Cargo.lock")).unwrap());
    let mut modules = Vec::new();
    let mut reports = Vec::new();
    let mut surveys = Vec::new();
    for (number, (name, source)) in ENGINES.into_iter().enumerate() {
        adopted.write(&format!("src/engine_{number}.rs"), source);
        modules.push(format!("mod engine_{number};"));
        reports.push(format!("print!(\"{{}}\", lane_types::report::Report::new(&engine_{number}::turn::MATRIX).json());"));
        surveys.push(Workspace::of(source).json(&["survey", name]));
    }
    for (number, (name, source)) in ENGINES.into_iter().enumerate() {
        let draft = Workspace::of(source).output(&["survey", name, "--draft"]);
        adopted.write(&format!("src/engine_{number}.rs"), adopt(source, &draft));
    }
    adopted.write(
        "src/main.rs",
        format!(
            "#![allow(dead_code)]\n{}\nfn main() {{ {} }}",
            modules.concat(),
            reports.concat()
        ),
    );

    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--offline"])
        .env(
            "CARGO_TARGET_DIR",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates/target"),
        )
        .current_dir(adopted.path())
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let reports: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(reports.len(), surveys.len());
    for (report, survey) in reports.iter().zip(&surveys) {
        assert_agree(report, survey);
    }
    assert!(
        adopted
            .output(&["sites"])
            .ends_with("Every lane has a site.\n")
    );
}

/// Puts the declaration in the first marked place, and each site's calls in the next.
fn adopt(source: &str, draft: &str) -> String {
    let (declaration, comments) = draft.split_once("// Each site's calls").unwrap();
    let calls = comments.split("\n//\n").skip(1).map(|site| {
        let lines = site
            .lines()
            .skip(1)
            .map(|line| line.strip_prefix("//").unwrap());
        lines.collect::<Vec<_>>().join("\n")
    });
    let mut replacements = [declaration.to_owned()].into_iter().chain(calls);
    let mut parts = source.split("/*<*/");
    let mut adopted = parts.next().unwrap().to_owned();
    for part in parts {
        adopted += &replacements.next().unwrap();
        adopted += part.split_once("/*>*/").unwrap().1;
    }
    assert_eq!(replacements.next(), None);
    adopted
}

fn assert_agree(report: &Value, survey: &Value) {
    let lanes = entries(&report["lanes"]);
    let sites = entries(&survey["sites"]);
    assert_eq!(lanes.len(), sites.len());
    let findings = entries(&survey["findings"]);
    for (lane, site) in lanes.iter().zip(sites) {
        assert_eq!(lane["name"], site["function"]);
        assert_eq!(
            entries(&report["capabilities"]).len(),
            site["cells"].as_object().unwrap().len()
        );
        for capability in entries(&report["capabilities"]) {
            let field = text(&capability["name"]);
            let is_shared = findings.iter().any(|finding| {
                finding["field"] == field && text(&finding["message"]).contains("`shared`")
            });
            assert_eq!(
                capability["shared"] == true,
                is_shared,
                "{field}: {capability}"
            );
            let expected = match text(&site["cells"][field]["is"]) {
                _ if is_shared => continue,
                "empty" => "deferred",
                "set" => "bound",
                _ if capability["kind"] == "value" => "bound",
                _ => "conditional",
            };
            assert_eq!(
                lane["cells"][field]["posture"], expected,
                "{} × {field}",
                lane["name"]
            );
        }
    }
}
