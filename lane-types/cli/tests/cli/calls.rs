//! What every command does with its options.

use crate::workspace::Workspace;

#[test]
fn it_runs_through_cargo_and_by_itself() {
    let workspace = Workspace::new(&[]);
    for call in [&["lanes", "--help"][..], &["--help"]] {
        let run = workspace.run(call);
        assert_eq!(run.status, 0);
        assert!(run.stdout.contains("Usage: cargo lanes <COMMAND>"));
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    let workspace = Workspace::new(&[]);
    let calls: [&[&str]; 5] = [
        &[],
        &["surevy"],
        &["survey", "--format", "yaml"],
        &["survey", "--format", "html"],
        &["sites", "--format", "markdown"],
    ];
    for call in calls {
        let run = workspace.run(call);
        assert_eq!((run.status, &*run.stdout), (2, ""), "{call:?}");
        assert_ne!(run.stderr, "");
    }
}

#[test]
fn a_path_that_is_no_folder_exits_with_1() {
    let workspace = Workspace::new(&[("lib.rs", "")]);
    for command in ["survey", "sites"] {
        for (path, shown) in [("lib.rs", "lib.rs"), ("gone\x1b[2J", "gone\\u{1b}[2J")] {
            let run = workspace.run(&[command, "--path", path]);
            let start = format!("error: cannot read the folder `{shown}`: ");
            assert_eq!(run.status, 1);
            assert!(run.stderr.starts_with(&start), "{}", run.stderr);
        }
    }
}
