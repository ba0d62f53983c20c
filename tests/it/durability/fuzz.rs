//! Seeded mutations of a record. Set `DURABILITY_FUZZ_SEEDS` for a longer run.

use fastrand::Rng;
use lane_types::durability::{Error, Found, MemoryStore, Opened, Records, Store};

use super::format::NAME;
use super::*;

fn mutate(random: &mut Rng) -> Vec<u8> {
    let sample = [version_1::SAMPLE, format::SAMPLE_2, format::SAMPLE][random.usize(..3)];
    let mut lines: Vec<_> = sample.split_inclusive('\n').collect();
    for _ in 0..random.usize(..3) {
        let (from, to) = (random.usize(..lines.len()), random.usize(..lines.len()));
        match random.u8(..4) {
            0 => lines.swap(from, to),
            1 => lines.insert(to, lines[from]),
            2 => lines.insert(to, ["\n", "\r\n", " ", "{}\n"][from % 4]),
            _ => drop(lines.remove(from)),
        }
    }
    let mut bytes = lines.concat().into_bytes();
    for _ in 0..random.usize(..3) {
        let at = random.usize(..=bytes.len());
        let end = bytes.len().min(at + random.usize(1..40));
        match random.u8(..5) {
            0 => bytes.truncate(at),
            1 => bytes[at..end].fill(0),
            2 => drop(bytes.drain(at..end)),
            3 => bytes.insert(at, random.choice(*b"\n\r\"{}[],:09 \xff").unwrap()),
            _ => bytes[at..end]
                .iter_mut()
                .take(1)
                .for_each(|it| *it ^= 1 << random.u8(..8)),
        }
    }
    bytes
}

/// A record is refused and left alone, or else it holds only real steps and can be carried on.
fn check(bytes: &[u8]) -> bool {
    let store = MemoryStore::default();
    store.claim(NAME).unwrap().unwrap().replace(bytes).unwrap();
    let records = Records::new(store.clone());
    let before = match records.latest::<u32>(KEY) {
        Ok(Found::Ended(frame)) => frame,
        Err(Error::Damaged { line, .. } | Error::NewerFormat { line, .. }) => {
            assert!((1..=bytes.split(|&it| it == b'\n').count() + 1).contains(&line));
            assert!(records.open::<u32, Lane>(KEY).is_err());
            assert_eq!(store.read(NAME).unwrap().unwrap(), bytes);
            return false;
        }
        other => panic!("{other:?}"),
    };
    assert!(
        before
            .transcript
            .iter()
            .all(|it| [10, 20, 30, 40, 50, 60].contains(it))
    );

    let Ok(Opened::Leftovers(leftovers)) = records.open::<_, Lane>(KEY) else {
        panic!("a readable record did not open");
    };
    leftovers.carry_on().unwrap().commit(7).unwrap();
    assert_eq!(
        records.frame(KEY, before.attempt).unwrap(),
        Found::Ended(before.clone())
    );
    records.remove_through(KEY, before.attempt).unwrap();
    let after = latest::<u32>(&records);
    assert_eq!(after.transcript, [before.transcript, vec![7]].concat());
    assert_eq!(
        (after.attempt, after.steps),
        (before.attempt + 1, before.steps + 1)
    );
    true
}

#[test]
fn a_mutated_record_is_refused_untouched_or_carries_on_soundly() {
    let seeds = std::env::var("DURABILITY_FUZZ_SEEDS").map_or(1500, |it| it.parse().unwrap());
    let mut readable = 0;
    for seed in 0..seeds {
        let bytes = mutate(&mut Rng::with_seed(seed));
        let checked = std::panic::catch_unwind(|| check(&bytes));
        let text = || String::from_utf8_lossy(&bytes);
        readable += u64::from(checked.unwrap_or_else(|_| panic!("seed {seed}:\n{}", text())));
    }
    assert!(
        seeds / 10 < readable && readable < seeds / 2,
        "{readable} of {seeds} were readable"
    );
}

#[test]
fn a_count_at_its_limit_is_refused_and_not_written_twice() {
    let no_attempt_left = r#"{"version":1,"sum":"453bf939","entry":{"record":{"key":"job","lane":"lane","authority":"own","removed":18446744073709551615}}}"#;
    let folder = Folder::holding(no_attempt_left.as_bytes());
    folder.records.open::<u32, Lane>(KEY).unwrap_err();
    assert_eq!(listed(&folder.records), []);

    let no_step_left = r#"{"version":1,"sum":"7c997d1a","entry":{"replace":{"steps":18446744073709551615,"transcript":[1]}}}"#;
    let begun: String = version_1::SAMPLE.split_inclusive('\n').take(2).collect();
    let folder = Folder::holding((begun + no_step_left).as_bytes());
    leftovers(&folder.records)
        .carry_on()
        .unwrap()
        .commit(2)
        .unwrap_err();
    assert_eq!(latest::<u32>(&folder.records).transcript, [1]);
}
