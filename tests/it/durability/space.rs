//! A record stays the size of what can be read from it.

use lane_types::ResumeAuthority::Own;

use super::watched::Watched;
use super::*;

const MIB: u64 = 1 << 20;

on_every_store!(compaction_changes_no_frame);

/// Seeded commits, replacements and attempts, checked against the frames that readers were given.
fn compaction_changes_no_frame(records: &Records) {
    let mut random = fastrand::Rng::with_seed(13);
    let mut frames = Vec::new();
    let mut handle = fresh::<String, Worker>(records, KEY);
    for _ in 0..25 {
        let reader = handle.reader();
        for _ in 0..random.usize(..6) {
            let step = random.alphabetic().to_string().repeat(random.usize(..3000));
            match random.u8(..8) {
                0 => handle.replace(Vec::new()).unwrap(),
                1 | 2 => {
                    handle.replace(vec!["x".repeat(400_000)]).unwrap();
                    handle.replace(vec![step]).unwrap();
                }
                _ => handle.commit(step).unwrap(),
            }
        }
        handle.fail("x".repeat(random.usize(..3) * 20_000)).unwrap();
        frames.push(reader.wait().unwrap());
        handle = match random.u8(..4) {
            0 => fresh(records, KEY),
            _ => redispatch(records),
        };
    }
    let listing = records.list().unwrap();
    assert_eq!(listing.attempts.len(), 26);
    for (frame, listed) in frames.into_iter().zip(listing.attempts) {
        assert_eq!((listed.steps, listed.times), (frame.steps, frame.times));
        assert!(records.frame(KEY, frame.attempt).unwrap() == Found::Ended(frame));
    }
}

#[test]
fn a_snapshot_for_each_step_stays_within_the_bound_as_it_grows_and_shrinks() {
    let folder = Folder::new();
    let mut handle = begin(&folder.records, Own);
    for size in [[500_000; 12], [10; 12]].concat() {
        handle.replace(vec!["x".repeat(size)]).unwrap();
        assert!(folder.len() <= 3 * size as u64 + MIB, "{}", folder.len());
    }
}

#[test]
fn the_smallest_steps_stay_within_the_bound_and_are_seldom_rewritten() {
    let (store, records) = Watched::new();
    let mut handle = fresh::<u32, Worker>(&records, KEY);
    for steps in (1000..=30_000).step_by(1000) {
        commit_all(&mut handle, [7; 1000]);
        assert!(store.len() as u64 <= 3 * steps + MIB);
    }
    assert!((2..10).contains(&store.count("replace")));
    drop(handle);
    assert_eq!(latest::<u32>(&records).transcript, vec![7; 30_000]);
}

#[test]
fn a_transcript_that_only_grows_is_never_rewritten() {
    let (store, records) = Watched::new();
    let mut handle = begin(&records, Own);
    (0..2000).for_each(|_| handle.commit("x".repeat(1024)).unwrap());
    assert_eq!(store.count("replace"), 1);
}

#[test]
fn attempts_share_their_steps_with_a_seed_or_without_and_after_a_removal() {
    let folder = Folder::new();
    let records = &folder.records;
    drop(fresh::<String, Worker>(records, KEY));
    for attempt in 0..30 {
        let mut leftovers = leftovers_of::<_, Worker>(records, KEY);
        if attempt % 2 == 0 {
            leftovers = leftovers.seeded(&latest(records)).unwrap();
        }
        leftovers
            .carry_on()
            .unwrap()
            .commit("x".repeat(10_000))
            .unwrap();
    }
    assert!(folder.len() < 330_000, "{}", folder.len());
    records.remove_through(KEY, 10).unwrap();
    assert!(folder.len() < 330_000, "{}", folder.len());
    assert_eq!(latest::<String>(records).transcript.len(), 30);
}

#[test]
fn an_idle_key_is_one_file_and_a_deleted_one_is_none_even_if_it_was_damaged() {
    let folder = Folder::new();
    drop(begin::<u32>(&folder.records, Own));
    assert_eq!(folder.files(), [folder.file()]);
    for leftover in ["jsonl", "lock", "draft"] {
        fs::write(folder.file().with_extension(leftover), "?").unwrap();
    }
    assert!(folder.records.delete(KEY).unwrap());
    assert!(!folder.records.delete("never used").unwrap());
    folder.records.remove_through("never used", 1).unwrap();
    assert_eq!(folder.files(), [] as [PathBuf; 0]);
}
