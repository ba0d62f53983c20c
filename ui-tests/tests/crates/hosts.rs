//! An engine whose lanes are spread over a protocol crate, a core and two binaries.

use crate::scratch::{TOKIO, Workspace};

const PROTOCOL: &str = include_str!("../../crates/hosted/protocol.rs");
const CORE: &str = include_str!("../../crates/hosted/core.rs");
const CLI: &str = include_str!("../../crates/hosted/cli.rs");
const SERVER: &str = include_str!("../../crates/hosted/server.rs");

fn workspace(cli: &str) -> Workspace {
    let protocol = "protocol = { path = '../protocol' }";
    let binary = format!("{protocol}\nagent_core = {{ path = '../agent_core' }}\n{TOKIO}");
    let mut workspace = Workspace::new("hosted");
    workspace.package("protocol", "2021", "", &[("src/lib.rs", PROTOCOL)]);
    workspace.package("agent_core", "2024", protocol, &[("src/lib.rs", CORE)]);
    workspace.package("cli", "2024", &binary, &[("src/main.rs", cli)]);
    workspace.package("server", "2021", &binary, &[("src/main.rs", SERVER)]);
    workspace
}

#[test]
#[ignore = "builds tokio, which is slow: run `.ci/run tests`"]
fn each_binary_resolves_and_witnesses_only_its_own_lanes() {
    let whole = workspace(CLI);
    let tests = whole.succeeds("test --lib --bins");
    assert_eq!(tests.matches("2 passed").count(), 3, "{tests}");
    assert!(!tests.contains("warning"), "{tests}");
    assert_eq!(
        whole.succeeds("run -q -p cli"),
        "lead: [\"gate\"]\nserve: assembled by server\nfork: needs a parent\n"
    );
    assert_eq!(
        whole.succeeds("run -q -p server"),
        "serve: [\"gate\"]\nlead: assembled by cli\n"
    );

    let errors = workspace(&CLI.replace("Lead(gate, resume)", "Lead(resume)")).fails("test -p cli");
    assert!(
        errors.contains("no test witnesses `gate` on lane `Lead`"),
        "{errors}"
    );
    assert!(errors.contains("1 previous error"), "{errors}");
}
