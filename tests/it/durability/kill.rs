//! A real process, killed at seeded moments, loses no step that it acknowledged.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::{env, thread, time::Duration};

use lane_types::ResumeAuthority::{self, Own, Parent, Redispatch};
use lane_types::durability::{Ending, Error, FolderStore, Found, FrameWrites, Opened, Records};
use serde::{Deserialize, Serialize};

use super::{Folder, KEY, LANE, begin, latest, leftovers, listed};

const STORE: &str = "KILL_TEST_STORE";
const AUTHORITY: &str = "KILL_TEST_AUTHORITY";
const AT_ENDING: &str = "KILL_TEST_AT_ENDING";

/// The steps from `first` to `last`: one step, or many after compaction.
#[derive(Serialize, Deserialize)]
struct Span {
    first: u64,
    last: u64,
    padding: String,
}

/// The process that the tests below start and kill. It prints each step's number once committed.
#[test]
#[ignore = "the tests beside it run it as a child process"]
fn victim() {
    let (Some(folder), Ok(authority)) = (env::var_os(STORE), env::var(AUTHORITY)) else {
        return;
    };
    let writes = env::var(AT_ENDING).map_or(FrameWrites::EachStep, |_| FrameWrites::AtEnding);
    let records = Records::new(FolderStore::open(folder).unwrap()).with_frame_writes(writes);
    let authority = serde_json::from_value(authority.into()).unwrap();
    println!("\nstarted");
    let mut handle = match (authority, records.latest(KEY).unwrap()) {
        (Own, Found::Ended(_)) => leftovers(&records).carry_on().unwrap().into_any(),
        (Redispatch, Found::Ended(seed)) => records.redispatch_from(&seed).unwrap().0.into_any(),
        _ => begin(&records, authority),
    };
    // It stops short only if its test is slow to kill it, and then waits to be killed.
    for last in (handle.steps() + 1..).take(60) {
        let span = |first| Span {
            first,
            last,
            // Some steps span several pages, so that a kill can land inside a write.
            padding: "x".repeat(if last % 9 == 0 { 10_000 } else { 50 }),
        };
        handle.commit(span(last)).unwrap();
        writeln!(io::stdout(), "{last}").unwrap();
        if last % 7 == 0 {
            handle.replace(vec![span(1)]).unwrap();
        }
    }
    io::stdin().lines().for_each(drop);
}

fn victim_in(folder: &Folder, authority: ResumeAuthority) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args([
            "--exact",
            "durability::kill::victim",
            "--ignored",
            "--nocapture",
        ])
        .env(STORE, folder.dir.path())
        .env(AUTHORITY, authority.name())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    command
}

/// The steps that the victim acknowledges, from the moment before it opens its key.
fn acknowledged(victim: &mut Child) -> impl Iterator<Item = u64> + use<> {
    let mut lines = BufReader::new(victim.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    lines.find(|line| line == "started").unwrap();
    lines.map(|line| line.parse().unwrap())
}

/// `Child::kill` sends SIGKILL.
fn kill(mut victim: Child) {
    victim.kill().unwrap();
    assert!(!victim.wait().unwrap().success());
}

#[test]
fn no_acknowledged_step_is_lost_under_any_authority() {
    let mut random = fastrand::Rng::with_seed(4);
    for authority in ResumeAuthority::ALL.repeat(8) {
        let folder = Folder::new();
        let (mut attempts, mut kept) = (0, 0);
        for _ in 0..5 {
            let mut victim = victim_in(&folder, authority).spawn().unwrap();
            let mut steps = acknowledged(&mut victim);
            let seen = steps
                .by_ref()
                .take(random.usize(..20).saturating_sub(4))
                .last();
            thread::sleep(Duration::from_micros(random.u64(..1500)));
            kill(victim);
            let promised = steps.last().or(seen);

            if listed(&folder.records).len() == attempts {
                assert_eq!(promised, None, "it died before its attempt began");
                continue;
            }
            attempts += 1;
            let frame = latest::<Span>(&folder.records);
            assert_eq!(
                (frame.attempt, frame.ending),
                (attempts as u64, Ending::Killed)
            );
            // One more step may have been committed and not yet printed.
            let promised = promised.unwrap_or(kept);
            assert!(
                (promised..=promised + 1).contains(&frame.steps),
                "{authority}"
            );
            let stored = frame.transcript.iter().flat_map(|it| it.first..=it.last);
            assert!(stored.eq(1..=frame.steps), "{authority}");
            kept = if authority == Parent { 0 } else { frame.steps };
        }
        assert!(attempts > 0);
    }
}

#[test]
fn another_process_holds_its_key_exactly_as_long_as_it_lives() {
    let folder = Folder::new();
    let mut victim = victim_in(&folder, Own).spawn().unwrap();
    acknowledged(&mut victim).nth(59).unwrap();
    let open = || folder.records.own::<Span>(KEY, LANE);
    assert!(matches!(open(), Err(Error::Busy { .. })));
    assert_eq!(listed(&folder.records), [(1, 60, "running")]);

    kill(victim);
    let Ok(Opened::Leftovers(leftovers)) = open() else {
        panic!("the dead writer's lock outlived it");
    };
    assert_eq!(listed(&folder.records), [(1, 60, "killed")]);
    let _point = leftovers.carry_on().unwrap();
    assert_eq!(
        listed(&folder.records),
        [(1, 60, "killed"), (2, 60, "running")]
    );
}

#[test]
fn a_frame_written_at_the_ending_is_killed_with_no_steps() {
    let folder = Folder::new();
    let mut victim = victim_in(&folder, Parent)
        .env(AT_ENDING, "1")
        .spawn()
        .unwrap();
    acknowledged(&mut victim).nth(59).unwrap();
    kill(victim);
    assert_eq!(listed(&folder.records), [(1, 0, "killed")]);
}
