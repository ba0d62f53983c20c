//! A real process, killed at seeded moments, loses no step that it acknowledged.

use std::io::{self, Write};
use std::{env, process::Command, thread, time::Duration};

use lane_types::ResumeAuthority::{Own, Parent, Redispatch};
use lane_types::durability::{Error, FrameWrites};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::child::{self, kill, said};
use super::*;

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
    let Some(records) = child::records() else {
        return;
    };
    let writes = env::var(AT_ENDING).map_or(FrameWrites::EachStep, |_| FrameWrites::AtEnding);
    let records = records.with_frame_writes(writes);
    let authority = serde_json::from_value(env::var(AUTHORITY).unwrap().into()).unwrap();
    let mut handle = match (authority, records.status(KEY).unwrap()) {
        (Own, Some(_)) => leftovers(&records).carry_on().unwrap().into_any(),
        (Redispatch, Some(_)) => redispatch(&records).into_any(),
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
    child::await_death();
}

fn victim_in(folder: &Folder, authority: ResumeAuthority) -> Command {
    let mut command = child::running("kill::victim", folder);
    command.env(AUTHORITY, authority.name());
    command
}

#[test]
fn no_acknowledged_step_is_lost_under_any_authority() {
    let mut random = fastrand::Rng::with_seed(4);
    for authority in ResumeAuthority::ALL.repeat(8) {
        let folder = Folder::new();
        let (mut attempts, mut kept) = (0, 0);
        for _ in 0..5 {
            let mut victim = victim_in(&folder, authority).spawn().unwrap();
            let mut steps = said(&mut victim);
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
    said(&mut victim).nth(59).unwrap();
    let open = || folder.records.open::<Span, Lane>(KEY);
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
    said(&mut victim).nth(59).unwrap();
    kill(victim);
    assert_eq!(listed(&folder.records), [(1, 0, "killed")]);
}

/// Migrates a record, compacts it and deletes it, in turn. It says which it has done.
#[test]
#[ignore = "the test beside it runs it as a child process"]
fn rewriter() {
    let Some(records) = child::records() else {
        return;
    };
    let mut handle = leftovers::<Value>(&records).carry_on().unwrap();
    handle.replace(vec![long_step()]).unwrap();
    println!("1");
    // This sets off a compaction.
    handle.replace(vec![7.into()]).unwrap();
    println!("2");
    handle.complete().unwrap();
    records.remove_through(KEY, 1).unwrap();
    println!("3");
    records.delete(KEY).unwrap();
    println!("4");
    child::await_death();
}

fn long_step() -> Value {
    "x".repeat(600_000).into()
}

#[test]
fn a_kill_in_a_migration_a_compaction_or_a_deletion_leaves_the_old_or_the_new() {
    let mut random = fastrand::Rng::with_seed(5);
    for phase in [0, 1, 2, 3].repeat(10) {
        let folder = Folder::holding(version_1::SAMPLE.as_bytes());
        let mut victim = child::running("kill::rewriter", &folder).spawn().unwrap();
        let mut phases = said(&mut victim);
        let seen = phases.by_ref().take(phase).last();
        thread::sleep(Duration::from_micros(
            random.u64(..[3000, 20_000, 3000, 300][phase]),
        ));
        kill(victim);
        let done = phases.last().or(seen).unwrap_or(0);

        let frame = |attempt| folder.records.frame::<u32>(KEY, attempt).unwrap();
        if done >= 3 && frame(3) == Found::Absent {
            assert_eq!(folder.files(), [] as [PathBuf; 0]);
            continue;
        }
        assert!(done < 4 && (done >= 2 || ended(frame(1)).transcript == [10, 20]));
        assert_eq!(ended(frame(2)).transcript, [60, 40]);
        let kept = leftovers::<Value>(&folder.records).carry_on().unwrap();
        let [only] = kept.transcript() else {
            panic!("the transcript has not one step");
        };
        match only.as_u64() {
            Some(50) => assert_eq!(done, 0),
            Some(7) => assert!(done > 0),
            _ => assert!(done < 2 && *only == long_step()),
        }
        drop(kept);
        assert_eq!(folder.files(), [folder.file()]);
    }
}

/// Forks with its key open. The child tries to commit, says whether it could not, and lives on.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "the test beside it runs it as a child process"]
fn forker() {
    let Some(records) = child::records() else {
        return;
    };
    let mut handle = begin(&records, Own);
    commit_all(&mut handle, [1]);
    if let fork::Fork::Child = fork::fork().unwrap() {
        println!("{}", handle.steps());
        child::await_death();
        let is_lost = matches!(handle.commit(2).unwrap_err().error, Error::ClaimLost { .. });
        drop(handle);
        println!("{}", u8::from(is_lost));
        std::process::exit(0);
    }
    loop {
        thread::park();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_forked_child_does_not_keep_its_dead_parents_key() {
    let folder = Folder::new();
    let mut parent = child::running("kill::forker", &folder).spawn().unwrap();
    let (mut said, childs_input) = (said(&mut parent), parent.stdin.take());
    assert_eq!(said.next(), Some(1));
    let open = folder.records.open::<u32, Lane>(KEY);
    assert!(matches!(open, Err(Error::Busy { .. })));

    kill(parent);
    assert_eq!(latest::<u32>(&folder.records).ending, Ending::Killed);
    let mut handle = leftovers(&folder.records).carry_on().unwrap();
    drop(childs_input);
    assert_eq!(said.collect::<Vec<_>>(), [1]);
    commit_all(&mut handle, [3]);
    handle.complete().unwrap();
    assert_eq!(latest::<u32>(&folder.records).transcript, [1, 3]);
}
