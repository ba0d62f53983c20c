//! The rules about calls that are made on other threads, and at the same time.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

use super::{BrokenRule, FIRST, claim, require};
use crate::durability::{ClaimLost, Store};

/// The library writes a dropped handle's ending on a thread of its own, and a handle may be dropped
/// because its own thread is unwinding.
pub(super) fn check_other_threads(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    struct OnDrop<F: FnMut()>(F);
    impl<F: FnMut()> Drop for OnDrop<F> {
        fn drop(&mut self) {
            self.0();
        }
    }
    let mut held = Some(claim(ours, FIRST)?);
    let mut outcome = None;
    let last_writes = || {
        let Some(mut held) = held.take() else { return };
        // Apart, since a second panic during the first would abort the process.
        let written = panic::catch_unwind(AssertUnwindSafe(|| {
            held.replace(b"last\n")?;
            held.append(b"words\n")?;
            held.sync().and_then(|()| held.delete())
        }));
        let dropped = panic::catch_unwind(AssertUnwindSafe(|| drop(held)));
        outcome = dropped.and(written).ok();
    };
    thread::scope(|scope| {
        let unwound = scope.spawn(|| {
            let _last_writes = OnDrop(last_writes);
            panic::resume_unwind(Box::new(()))
        });
        drop(unwound.join());
    });
    let rule = "a claim can be written and dropped from a `Drop`, on any thread, without a panic";
    outcome.ok_or(BrokenRule::Rule(rule))??;
    require(
        theirs.claim(FIRST)?.is_some(),
        "a claim has ended by the time that its `Drop` returns",
    )
}

pub(super) fn check_races(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    let start = Barrier::new(2);
    for _ in 0..50 {
        let contend = |store: &dyn Store| {
            start.wait();
            store.claim(FIRST)
        };
        let (won, they_won) = beside(|| contend(ours), || contend(theirs))?;
        require(
            won.is_some() != they_won.is_some(),
            "exactly one of two racing claims wins",
        )?;
    }
    let write = || (1..=200).try_for_each(|attempt| Ok(claim(ours, FIRST)?.mark_running(attempt)?));
    let read = || {
        (1..=200).try_for_each(|_| {
            theirs.names()?;
            theirs.read(FIRST)?;
            theirs.is_running(FIRST, 1)?;
            Ok(())
        })
    };
    beside::<_, BrokenRule>(write, read).map(drop)
}

/// In a fleet, other workers try to open a live key and read its record all the time.
pub(super) fn check_holder_among_others(
    ours: &dyn Store,
    theirs: &dyn Store,
) -> Result<(), BrokenRule> {
    const ROUNDS: u8 = 20;
    const LEN: usize = 100;
    let mut held = claim(ours, FIRST)?;
    held.mark_running(1)?;
    held.replace(&[b'a'; LEN])?;
    let unharmed = "a refused claim takes nothing from the holder";

    let is_writing = AtomicBool::new(true);
    let write = || {
        let written = (b'b'..=b'a' + ROUNDS).try_for_each(|letter| {
            held.replace(&[letter; LEN])?;
            held.append(&[letter; LEN])
        });
        is_writing.store(false, SeqCst);
        require(!written.as_ref().is_err_and(ClaimLost::is), unharmed)?;
        Ok(written?)
    };
    let disturb = || loop {
        let is_last = !is_writing.load(SeqCst);
        require(theirs.claim(FIRST)?.is_none(), unharmed)?;
        require(theirs.is_running(FIRST, 1)?, unharmed)?;
        let record = theirs.read(FIRST)?.unwrap_or_default();
        require(
            record.len() >= LEN && record.iter().all(|&letter| letter == record[0]),
            "a reader sees all of a `replace` or none of it",
        )?;
        if is_last {
            return Ok(());
        }
    };
    beside(write, disturb).map(drop)
}

/// Runs two jobs at the same time.
fn beside<T: Send, E: Send>(
    ours: impl FnOnce() -> Result<T, E>,
    theirs: impl FnOnce() -> Result<T, E> + Send,
) -> Result<(T, T), E> {
    thread::scope(|scope| {
        let theirs = scope.spawn(theirs);
        let ours = ours();
        let theirs = theirs
            .join()
            .unwrap_or_else(|panic| panic::resume_unwind(panic));
        Ok((ours?, theirs?))
    })
}
