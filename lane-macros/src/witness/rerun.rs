// Reruns a witness without each of its cells. `require_witnesses!` copies this into the author's
// test binary, which may be `no_std` or have no prelude.
//
// A rerun is a child process that runs two tests in turn: the added one, which empties the cell, and
// then the witness. The harness runs them in the order of their names.

extern crate std;

use std::prelude::rust_2021::*;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

/// Holds the added test's name, then the index of the cell to empty, if any.
const RERUN: &str = "LANE_TYPES_RERUN";

/// A rerun has hung once it has taken this many times the normal run, and this much longer.
const PATIENCE: (u32, Duration) = (10, Duration::from_secs(2));

/// Keeps a rerun, which is meant to go wrong, from rewriting snapshots or saving its failure.
const SET: [(&str, &str); 3] = [
    ("INSTA_UPDATE", "no"),
    ("PROPTEST_DISABLE_FAILURE_PERSISTENCE", "1"),
    ("RUST_BACKTRACE", "0"),
];
const REMOVED: [&str; 5] = [
    "INSTA_FORCE_PASS",
    "LANE_TYPES_UPDATE",
    "RUST_TEST_SHUFFLE",
    "SNAPSHOTS",
    "UPDATE_EXPECT",
];

/// `names` has the module's path, the witness and the added test. A cell is a lane, a capability
/// and, unless that is a value, what `empty` takes.
pub(crate) fn check<E: Copy>(
    [module, witness, added]: [&str; 3],
    cells: &[(&str, &str, Option<E>)],
    empty: Option<fn(E)>,
) {
    let in_crate = |name| {
        let path = std::format!("{module}::{name}").replace("r#", "");
        path.split("::").skip(1).collect::<Vec<_>>().join("::")
    };
    let (witness, added) = (in_crate(witness), in_crate(added));
    let empty = empty.expect(
        "the matrix's crate is built without debug assertions, so no cell can be emptied: \
         build it with them, as this test is",
    );
    if let Some((name, cell)) = env::var(RERUN).unwrap_or_default().split_once(' ')
        && name == added
    {
        let cell = cell.parse().ok().and_then(|index: usize| cells[index].2);
        cell.into_iter().for_each(empty);
        return;
    }
    if cells.iter().all(|(.., cell)| cell.is_none()) {
        return;
    }

    let tests = tests_named(&witness, &added);
    let rerun = |cell: &str| {
        let mut command = this_binary();
        command.args(["--test-threads=1", "--exact"]).args(&tests);
        command.env(RERUN, std::format!("{added} {cell}"));
        command
    };
    let began = Instant::now();
    let normal = rerun("none").output().expect(CANNOT_RUN);
    let limit = began.elapsed() * PATIENCE.0 + PATIENCE.1;
    std::assert!(
        normal.status.success(),
        "`{}` fails by itself with every cell, so its failing without one shows nothing:\n{}",
        witness,
        String::from_utf8_lossy(&normal.stdout)
    );

    let mut findings = Vec::new();
    for (index, (lane, capability, cell)) in cells.iter().enumerate() {
        if cell.is_some() && passes(rerun(&index.to_string()), limit) {
            findings.push(std::format!(
                "this test passes without `{capability}` on lane `{lane}`, so it does not witness it"
            ));
        }
    }
    std::assert!(
        findings.is_empty(),
        "`{}`:\n{}",
        witness,
        findings.join("\n")
    );
}

const CANNOT_RUN: &str = "a witness is checked by running its test binary again";

fn this_binary() -> Command {
    let mut command = Command::new(env::current_exe().expect(CANNOT_RUN));
    command.stdin(Stdio::null()).envs(SET);
    for name in REMOVED {
        command.env_remove(name);
    }
    command
}

/// The added test, and the witness or each of its cases, as the harness spells them.
fn tests_named(witness: &str, added: &str) -> Vec<String> {
    let listing = this_binary().args(["--list", "--format=terse"]).output();
    let listing = listing.expect(CANNOT_RUN).stdout;
    let listing = String::from_utf8_lossy(&listing);
    let named = |is_wanted: &dyn Fn(&str) -> bool| {
        let names = listing.lines().filter_map(|it| it.strip_suffix(": test"));
        let names = names.filter(|it| is_wanted(&it.replace("r#", "")));
        names.map(String::from).collect::<Vec<_>>()
    };
    let mut tests = named(&|name| name == witness);
    // Beside a plain test, a module of the same name holds other tests and not its cases.
    if tests.is_empty() {
        tests = named(&|name| name.starts_with(&std::format!("{witness}::")));
    }
    tests.extend(named(&|name| name == added));
    std::assert!(
        tests.len() > 1,
        "this binary has no test `{witness}` to witness anything"
    );
    tests
}

fn passes(mut rerun: Command, limit: Duration) -> bool {
    let silent = rerun.stdout(Stdio::null()).stderr(Stdio::null());
    let (mut child, began) = (silent.spawn().expect(CANNOT_RUN), Instant::now());
    while child.try_wait().expect(CANNOT_RUN).is_none() {
        if began.elapsed() > limit {
            // It may have ended just now.
            let _ = child.kill();
        }
        thread::sleep(Duration::from_millis(2));
    }
    child.wait().expect(CANNOT_RUN).success()
}
