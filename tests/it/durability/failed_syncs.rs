//! Linux takes pages for written once a sync of them has failed, so a later sync proves nothing.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use futures_lite::future::block_on;
use lane_types::durability::{Claim, Error, Store};

use super::*;

/// One record, as a page cache and a disk hold it.
#[derive(Default)]
struct State {
    cached: Option<Vec<u8>>,
    on_disk: Vec<u8>,
    /// How many of the next syncs fail.
    failing_syncs: usize,
    refuses_replacing: Option<io::ErrorKind>,
    drops_callbacks: bool,
}

#[derive(Clone, Default)]
struct Disk(Arc<Mutex<State>>);

impl Disk {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    fn after_a_power_cut(&self) -> Frame<String> {
        latest(&Folder::holding(&self.state().on_disk).records)
    }
}

impl Store for Disk {
    fn claim(&self, _: &str) -> io::Result<Option<Box<dyn Claim>>> {
        Ok(Some(Box::new(self.clone())))
    }

    fn revoke(&self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn read(&self, _: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.state().cached.clone())
    }

    fn names(&self) -> io::Result<Vec<String>> {
        Ok(vec![format::NAME.into()])
    }

    fn is_running(&self, _: &str, _: u64) -> io::Result<bool> {
        Ok(false)
    }

    fn locate(&self, _: Option<&str>) -> String {
        "disk".into()
    }
}

impl Claim for Disk {
    fn mark_running(&mut self, _: u64) -> io::Result<()> {
        Ok(())
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut state = self.state();
        if let Some(refusal) = state.refuses_replacing {
            return Err(refusal.into());
        }
        state.cached = Some(bytes.into());
        state.on_disk = bytes.into();
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.state().cached.as_mut().unwrap().extend(bytes);
        Ok(())
    }

    fn queue_append(&mut self, _: &[u8], _: Box<dyn FnOnce(io::Result<()>) + Send>) -> bool {
        self.state().drops_callbacks
    }

    /// What a failed sync should have written stays zeros for good.
    fn sync(&mut self) -> io::Result<()> {
        let state = &mut *self.state();
        let cached = state.cached.as_ref().unwrap();
        if state.failing_syncs > 0 {
            state.failing_syncs -= 1;
            state.on_disk.resize(cached.len(), 0);
            return Err(io::Error::other("input/output error"));
        }
        let dirty = &cached[state.on_disk.len()..];
        state.on_disk.extend(dirty);
        Ok(())
    }

    fn truncate(&mut self, len: u64) -> io::Result<()> {
        let mut state = self.state();
        state
            .cached
            .as_mut()
            .unwrap()
            .truncate(len.try_into().unwrap());
        state.on_disk.truncate(len.try_into().unwrap());
        Ok(())
    }

    fn delete(&mut self) -> io::Result<bool> {
        Ok(self.state().cached.take().is_some())
    }
}

fn steps() -> Vec<String> {
    vec!["small".into(), "x".repeat(1 << 20)]
}

/// A frame writer with one unsynced step, whose second set off a sync that failed.
fn after_a_failed_sync() -> (Disk, Records, Handle<String, Worker>) {
    let disk = Disk::default();
    let records = Records::new(disk.clone());
    let mut handle = fresh(&records, KEY);
    handle.commit(steps().remove(0)).unwrap();
    disk.state().failing_syncs = 1;
    handle.commit(steps().remove(1)).unwrap_err();
    (disk, records, handle)
}

#[test]
fn a_writer_that_tries_again_writes_the_earlier_steps_again() {
    for further_failures in 0..3 {
        let (disk, _records, mut handle) = after_a_failed_sync();
        disk.state().failing_syncs = further_failures;
        while handle.commit(steps().remove(1)).is_err() {}
        handle.complete().unwrap();
        let frame = disk.after_a_power_cut();
        assert!(frame.ending == Ending::Completed && frame.transcript == steps());
    }
}

#[test]
fn so_does_the_next_attempt_if_the_ending_failed() {
    let disk = Disk::default();
    let records = Records::new(disk.clone());
    let mut handle = fresh::<String, Worker>(&records, KEY);
    handle.commit("small".into()).unwrap();
    disk.state().failing_syncs = 1;
    handle.complete().unwrap_err();

    redispatch::<String>(&records).complete().unwrap();
    let frame = disk.after_a_power_cut();
    assert_eq!(
        (frame.ending, frame.transcript),
        (Ending::Completed, vec!["small".into()])
    );
}

#[test]
fn nothing_completes_if_the_steps_cannot_be_written_again() {
    let (disk, records, handle) = after_a_failed_sync();
    disk.state().refuses_replacing = Some(io::ErrorKind::StorageFull);
    handle.complete().unwrap_err();
    assert_eq!(listed(&records), [(1, 1, "killed")]);

    let (disk, records, handle) = after_a_failed_sync();
    let evicted = disk.state().on_disk.clone();
    disk.state().cached = Some(evicted);
    let error = handle.complete().unwrap_err();
    assert!(error.to_string().contains("no longer holds all"), "{error}");
    assert_eq!(listed(&records), [(1, 0, "killed")]);
}

#[test]
fn a_killed_attempt_that_is_too_long_for_one_write_still_carries_on() {
    let disk = Disk::default();
    let records = Records::new(disk.clone());
    let mut killed = fresh::<u32, Worker>(&records, KEY);
    commit_all(&mut killed, [1]);
    std::mem::forget(killed);
    disk.state().refuses_replacing = Some(io::ErrorKind::InvalidInput);
    assert_eq!(redispatch::<u32>(&records).transcript(), [1]);
}

#[test]
fn a_store_that_drops_a_callback_loses_the_claim_and_hangs_nothing() {
    let disk = Disk::default();
    let records = Records::new(disk.clone());
    let mut handle = fresh::<u32, Lane>(&records, KEY);
    disk.state().drops_callbacks = true;
    let lost = block_on(handle.commit_async(1)).unwrap_err().error;
    assert!(lost.to_string().contains("dropped a write"), "{lost}");
    drop(handle);
    assert!(matches!(records.flush(), Err(Error::ClaimLost { .. })));
}
