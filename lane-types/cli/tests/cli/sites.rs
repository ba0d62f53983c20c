//! Where declared lanes are assembled.

use expect_test::expect;

use crate::workspace::{LOOP, MANIFEST, Workspace};

const MATRIX: &str = r#"#[lane_types::lane_matrix]
pub mod turn {
    #[capabilities]
    pub struct Capabilities { pub web: bool }
    const SERVE: &str = "serve-v2";
    #[lanes]
    pub enum Lane {
        #[resume(Own)] #[bound(web)] Lead,
        #[lane(name = SERVE)] #[resume(Own)] #[bound(web)] Serve,
        #[resume(Own)] #[bound(web)] FleetWorker,
        #[resume(Own)] #[retired(reason = "it moved")] Batch,
    }
}
"#;

fn engine(worker: &str) -> Workspace {
    Workspace::new(&[
        ("Cargo.toml", MANIFEST),
        ("src/lib.rs", &format!("{MATRIX}{worker}")),
        (
            "src/main.rs",
            "use engine::turn::lanes::*;\nfn main() { Lead::builder(); }\nfn again() { Lead::builder(); }",
        ),
        (
            "src/bin/server.rs",
            "use engine::turn::lanes::Serve as Lane;\nasync fn serve() { select! { _ = a => run(Lane::builder(&host)) } }",
        ),
        (
            "tests/fleet.rs",
            "fn test() { engine::turn::lanes::FleetWorker::builder(); }",
        ),
    ])
}

#[test]
fn it_lists_the_sites_in_every_binary() {
    let workspace = engine("impl Fleet { fn start() { turn::lanes::FleetWorker::builder(); } }");
    expect![[r#"
        turn, in src/lib.rs
          lead          src/main.rs:2, in main
                        src/main.rs:3, in again
          serve-v2      src/bin/server.rs:2, in serve
          fleet_worker  src/lib.rs:14, in start

        Every lane has a site.
    "#]]
    .assert_eq(&workspace.output(&["sites"]));
    let lane = &workspace.json(&["sites"])["lanes"][1];
    assert_eq!(
        (&lane["matrix"], &lane["lane"]),
        (&"turn".into(), &"serve-v2".into())
    );
    assert_eq!(
        lane["sites"],
        serde_json::json!([{ "file": "src/bin/server.rs", "line": 2, "function": "serve" }])
    );
}

#[test]
fn tests_namesakes_and_dead_files_are_no_sites() {
    let workspace = engine(
        "#[cfg(test)] mod tests { fn test() { crate::turn::lanes::FleetWorker::builder(); } }
        fn probe() { #[cfg(test)] turn::lanes::FleetWorker::builder(); }
        mod pool { struct FleetWorker; fn own() { FleetWorker::builder(); } }
        mod foreign { use other::FleetWorker; fn theirs() { FleetWorker::builder(); } }
        // turn::lanes::FleetWorker::builder()
        macro_rules! start { ($lane:ident) => { turn::lanes::$lane::builder() } }",
    );
    workspace.write(
        "src/old.rs",
        "fn old() { crate::turn::lanes::FleetWorker::builder(); }",
    );
    let run = workspace.run(&["sites"]);
    assert_eq!(run.status, 1);
    expect![[r#"
        turn, in src/lib.rs
          lead          src/main.rs:2, in main
                        src/main.rs:3, in again
          serve-v2      src/bin/server.rs:2, in serve
          fleet_worker  nowhere

        Not read:
          src/lib.rs:19: a macro may assemble a lane here, and macros are not expanded
          src/old.rs:1: this site does not count, since no `mod` leads to its file

        `fleet_worker` (src/lib.rs:10) is assembled nowhere outside tests.
        Give each such lane a site, or mark it `#[retired]`.
    "#]]
    .assert_eq(&run.stdout);
    assert_eq!(workspace.run(&["sites", "--format", "json"]).status, 1);
}

#[test]
fn two_matrices_keep_their_own_lanes() {
    let other = MATRIX.replace("mod turn", "mod other");
    let run = engine(&format!(
        "{other} fn start() {{ other::lanes::FleetWorker::builder(); }}"
    ))
    .run(&["sites", "--format", "json"]);
    let listing: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let lanes = crate::workspace::entries(&listing["lanes"]).iter();
    let counts: Vec<usize> = lanes
        .map(|lane| crate::workspace::entries(&lane["sites"]).len())
        .collect();
    assert_eq!(counts, [2, 1, 0, 0, 0, 1]);
}

#[test]
fn a_workspace_without_a_matrix_is_bad_input() {
    let run = Workspace::of(LOOP).run(&["sites"]);
    assert_eq!(run.status, 1);
    assert!(
        run.stderr
            .starts_with("error: no module outside tests has `#[lane_matrix]`")
    );
}
