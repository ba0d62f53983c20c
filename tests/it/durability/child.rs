//! Runs an ignored test of this binary as another process, which says numbers as it goes.

use std::env;
use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use super::{Folder, FolderStore, Records};

const STORE: &str = "CHILD_TEST_STORE";

pub(super) fn running(test: &str, folder: &Folder) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["--ignored", "--nocapture", "--exact"])
        .arg(format!("durability::{test}"))
        .env(STORE, folder.dir.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    command
}

/// In the child, its store. `None` if the test was run for its own sake.
pub(super) fn records() -> Option<Records> {
    let records = Records::new(FolderStore::open(env::var_os(STORE)?).unwrap());
    println!("\nstarted");
    Some(records)
}

/// In the child, waits to be killed or for the test to close its input.
pub(super) fn await_death() {
    io::stdin().lines().for_each(drop);
}

/// The numbers that the child prints, from the moment before it first touches its store.
pub(super) fn said(child: &mut Child) -> impl Iterator<Item = u64> + use<> {
    let out = BufReader::new(child.stdout.take().unwrap());
    let mut lines = out.lines().map(Result::unwrap);
    lines.find(|line| line == "started").unwrap();
    lines.map(|line| line.parse().unwrap())
}

/// `Child::kill` sends SIGKILL.
pub(super) fn kill(mut child: Child) {
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
}
