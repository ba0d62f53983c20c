// Reruns a witness without each of its cells. `require_witnesses!` copies this into the author's
// test binary, which may be `no_std` or have no prelude.
//
// A rerun is a child process that runs two tests in turn: the added one, which empties the cell, and
// then the witness. The harness runs them in the order of their names.

extern crate std;

use std::prelude::rust_2021::*;
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, panic, thread};

use super::library::{Emptiable, IS_EMPTIED_FROM_OUTSIDE, RERUN_ENVIRONMENT};

/// Holds the added test's name, what the rerun is to do, and the index of a cell.
const RERUN: &str = "LANE_TYPES_RERUN";
/// The rerun leaves every cell as it is.
const UNTOUCHED: &str = "untouched";
/// The rerun empties the cell.
const EMPTY: &str = "empty";
/// The rerun fails as soon as any assembly holds the cell, to show whether one does.
const FAIL_IF_HELD: &str = "fail-if-held";

/// A rerun has hung once it has taken this many times the normal run, and `GRACE` more.
const SLOWDOWN: u32 = 10;
const GRACE: Duration = Duration::from_secs(2);

const CANNOT_RUN: &str = "a witness is checked by running its test binary again";

/// `names` has the module's path, the witness and the added test. A cell has its lane's and its
/// capability's names.
pub(crate) fn check(
    [module, witness, added]: [&str; 3],
    cells: &[(&str, &str, Emptiable)],
    can_empty: bool,
) {
    // `cargo lanes witnesses` chooses the cell, and runs the witness as it does any other test.
    if IS_EMPTIED_FROM_OUTSIDE {
        return;
    }
    std::assert!(
        can_empty,
        "the matrix's crate is built without debug assertions, so no cell can be emptied: \
         build it with them, as this test is"
    );
    // The harness names a test by its path, without the crate's name.
    let in_crate = |name| {
        let path = std::format!("{module}::{name}").replace("r#", "");
        path.split("::").skip(1).collect::<Vec<_>>().join("::")
    };
    let witness = in_crate(witness);
    let added = in_crate(added);

    // If this process is a rerun, the added test only prepares it.
    let order = env::var(RERUN).unwrap_or_default();
    if let [name, task, index] = order.split(' ').collect::<Vec<_>>()[..]
        && name == added
    {
        let (.., cell) = cells[index.parse::<usize>().expect(CANNOT_RUN)];
        return prepare(task, cell);
    }

    let tests = tests_named(&witness, &added);
    let rerun = |task: &str, index: usize| {
        let mut command = this_binary();
        command.args(["--test-threads=1", "--exact"]).args(&tests);
        command.env(RERUN, std::format!("{added} {task} {index}"));
        command
    };
    let run_untouched = || rerun(UNTOUCHED, 0).output().expect(CANNOT_RUN);
    let began = Instant::now();
    let normal = run_untouched();
    let limit = began.elapsed() * SLOWDOWN + GRACE;
    std::assert!(
        normal.status.success(),
        "`{}` fails when it runs alone with no cell emptied, so it cannot show that it needs one:\n{}",
        witness,
        String::from_utf8_lossy(&normal.stdout)
    );

    let mut findings = Vec::new();
    for (index, (lane, capability, _)) in cells.iter().enumerate() {
        let cell = std::format!("`{capability}` on lane `{lane}`");
        if passes(rerun(EMPTY, index), limit) {
            findings.push(if passes(rerun(FAIL_IF_HELD, index), limit) {
                std::format!(
                    "this test's own process never holds {cell}, so nothing was emptied. If a \
                     program that it starts does, list the cell in `except` and check it with \
                     `cargo lanes witnesses`"
                )
            } else {
                std::format!("this test passes without {cell}, so it does not witness it")
            });
        } else if !run_untouched().status.success() {
            findings.push(std::format!(
                "this test failed without {cell}, but now fails with every cell too. Either it is \
                 flaky or a rerun did damage, so no further cell was tried"
            ));
            break;
        }
    }
    std::assert!(
        findings.is_empty(),
        "`{}`:\n{}",
        witness,
        findings.join("\n")
    );
}

/// What the added test does in a rerun, before the witness starts.
fn prepare(task: &str, cell: Emptiable) {
    if task == EMPTY {
        cell.empty();
    } else if task == FAIL_IF_HELD {
        // The engine may catch the panic, or have it on a thread that nothing joins.
        panic::set_hook(Box::new(|_| {
            if Emptiable::was_held() {
                process::exit(1);
            }
        }));
        cell.panic_when_held();
    }
}

/// Runs the test binary again, with what keeps a failure from rewriting snapshots.
fn this_binary() -> Command {
    let mut command = Command::new(env::current_exe().expect(CANNOT_RUN));
    command.stdin(Stdio::null());
    for (name, value) in RERUN_ENVIRONMENT {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command
}

/// The added test, and the witness or each of its cases, as the harness spells them.
fn tests_named(witness: &str, added: &str) -> Vec<String> {
    let listing = this_binary().args(["--list", "--format=terse"]).output();
    let listing = listing.expect(CANNOT_RUN).stdout;
    let listing = String::from_utf8_lossy(&listing);
    let named = |is_wanted: &dyn Fn(&str) -> bool| {
        let names = listing
            .lines()
            .filter_map(|line| line.strip_suffix(": test"));
        let names = names.filter(|name| is_wanted(&name.replace("r#", "")));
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

/// Whether the rerun succeeds. One that takes longer than `limit` is ended, and so fails.
fn passes(mut rerun: Command, limit: Duration) -> bool {
    #[cfg(unix)]
    let mut leader = lead_a_group(&mut rerun);
    let silent = rerun.stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = silent.spawn().expect(CANNOT_RUN);
    let began = Instant::now();
    while child.try_wait().expect(CANNOT_RUN).is_none() {
        if began.elapsed() > limit {
            // It may have ended just now.
            let _ = child.kill();
        }
        thread::sleep(Duration::from_millis(2));
    }
    // `wait` closes the leader's input.
    #[cfg(unix)]
    leader.wait().expect(CANNOT_RUN);
    child.wait().expect(CANNOT_RUN).success()
}

/// Puts the rerun, and so the programs that it starts, in the process group of a shell. The shell ends
/// the group when its input closes, which also happens if this process is killed. `std` has no call
/// that signals a group.
#[cfg(unix)]
fn lead_a_group(rerun: &mut Command) -> process::Child {
    use std::os::unix::process::CommandExt;

    let mut shell = Command::new("sh");
    shell.args(["-c", "read -r line; kill -s KILL -- -$$"]);
    shell.stdin(Stdio::piped()).process_group(0);
    let leader = shell.spawn().expect("a witness's rerun needs `sh`");
    rerun.process_group(leader.id().cast_signed());
    leader
}
