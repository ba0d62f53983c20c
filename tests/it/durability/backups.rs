//! A copy of a live record, taken at any speed, is a sound start of it.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use fastrand::Rng;
use lane_types::durability::Store;

use super::*;

/// Reads a file as `cp` or `tar` does, a piece at a time through one descriptor.
struct SlowCopy {
    file: fs::File,
    bytes: Vec<u8>,
    /// How many steps had been acknowledged when it started.
    steps_before: usize,
}

impl SlowCopy {
    /// Says whether there may be more.
    fn read(&mut self, most: u64) -> bool {
        let read = (&self.file).take(most).read_to_end(&mut self.bytes);
        read.unwrap() as u64 == most
    }

    fn assert_is_a_start_of(&self, steps: &[String]) {
        let restored = Folder::holding(&self.bytes);
        let kept = leftovers::<String>(&restored.records).carry_on().unwrap();
        assert!(kept.transcript().len() >= self.steps_before);
        assert!(steps.starts_with(kept.transcript()));
    }
}

#[test]
fn a_copy_that_is_overtaken_by_commits_torn_lines_and_rewrites_is_a_sound_start() {
    let mut random = Rng::with_seed(21);
    let folder = Folder::new();
    let mut handle = fresh::<String, Lane>(&folder.records, KEY);
    let mut steps = Vec::new();
    let mut copies: Vec<SlowCopy> = Vec::new();
    let start_copy = |steps_before| SlowCopy {
        file: fs::File::open(folder.file()).unwrap(),
        bytes: Vec::new(),
        steps_before,
    };
    for number in 0..150 {
        if number % 25 == 24 {
            // A kill tears a line. One copy reads that, and goes on after the next writer has cut it.
            drop(handle);
            let mut file = fs::File::options()
                .append(true)
                .open(folder.file())
                .unwrap();
            file.write_all(br#"{"version":3,"sum":"00000000","at":1,"ent"#)
                .unwrap();
            let mut copy = start_copy(steps.len());
            copy.read(u64::MAX);
            copies.push(copy);
            if number == 99 {
                folder.records.remove_through(KEY, 1).unwrap();
            }
            handle = leftovers(&folder.records).carry_on().unwrap();
        } else if number % 3 == 0 {
            copies.push(start_copy(steps.len()));
        }
        steps.push(format!("{number:width$}", width = random.usize(..600)));
        handle.commit(steps[number].clone()).unwrap();
        copies.retain_mut(|copy| {
            let goes_on = copy.read(random.u64(1..4000));
            if !goes_on {
                copy.assert_is_a_start_of(&steps);
            }
            goes_on
        });
    }
    for mut copy in copies {
        copy.read(u64::MAX);
        copy.assert_is_a_start_of(&steps);
    }
}

#[test]
fn a_reader_beside_the_writer_gets_a_start_of_the_record() {
    let folder = Folder::new();
    let mut handle = fresh::<_, Lane>(&folder.records, KEY);
    let store = FolderStore::open(&folder.dir).unwrap();
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            (1..=200).for_each(|number| handle.commit(vec![number; 600]).unwrap());
            is_done.store(true, Ordering::SeqCst);
        });
        let mut before = Vec::new();
        while !is_done.load(Ordering::SeqCst) {
            let read = store.read(format::NAME).unwrap().unwrap();
            assert!(read.starts_with(&before));
            before = read;
        }
    });
}
