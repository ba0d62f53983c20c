//! A reusable test of the [`Store`] contract.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Barrier;
use std::{io, thread, time::Duration};

use super::{Claim, ClaimLost, Ends, Part, Store};
use crate::durability::mailbox;

const FIRST: &str = "conformance_1";
const SECOND: &str = "conformance_2";

/// How long a queued append may take.
const PATIENCE: Duration = Duration::from_secs(60);

/// How a store failed [`check_store`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BrokenRule {
    /// It gave an answer that this rule forbids.
    #[error("the store breaks a rule: {0}")]
    Rule(&'static str),
    /// It returned an error from a call that should succeed.
    #[error("the store failed: {0}")]
    Failed(#[from] io::Error),
}

/// Tests a [`Store`] against its contract, and names the first rule that it breaks.
///
/// Each call of `connect` must give a new connection to one store, which starts empty and is left
/// with test records. What one process cannot see is yours to test: that a sync reaches the disk,
/// and that a claim dies with its process. It blocks, so call it from a plain `#[test]`.
///
/// ```
/// use lane_types::durability::{MemoryStore, check_store};
///
/// let store = MemoryStore::default();
/// check_store(|| store.clone())?;
/// # Ok::<(), lane_types::durability::BrokenRule>(())
/// ```
pub fn check_store<S: Store>(mut connect: impl FnMut() -> S) -> Result<(), BrokenRule> {
    let (ours, theirs) = (connect(), connect());
    check_other_threads(&ours, &theirs)?;
    check_claims(&ours, &theirs)?;
    check_marks(&ours, &theirs)?;
    check_writes(&ours, &theirs)?;
    check_parts(&ours, &theirs)?;
    check_ends(&ours, &theirs)?;
    check_lost_claims(&ours, &theirs)?;
    check_races(&ours, &theirs)?;
    check_deletion(&ours, &theirs)
}

/// The library writes a dropped handle's ending on a thread of its own, and a handle may be dropped
/// because its own thread is unwinding.
fn check_other_threads(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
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

fn check_claims(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    let held = claim(ours, FIRST)?;
    for store in [ours, theirs] {
        require(
            store.claim(FIRST)?.is_none(),
            "a second claim on a name is refused",
        )?;
    }
    drop(claim(theirs, SECOND)?);
    let is_empty = theirs.read(FIRST)?.is_none() && theirs.names()?.is_empty();
    require(is_empty, "a name has no record until `replace` creates one")?;
    drop(held);
    claim(theirs, FIRST).map(drop)
}

fn check_marks(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    let mut held = claim(ours, FIRST)?;
    require(
        !theirs.is_running(FIRST, 2)?,
        "a claim alone marks no attempt",
    )?;
    held.mark_running(2)?;
    require(theirs.is_running(FIRST, 2)?, "a marked attempt is running")?;
    let others_run = theirs.is_running(FIRST, 1)? || theirs.is_running(SECOND, 2)?;
    require(!others_run, "only the marked attempt is running")?;
    drop(held);
    let _next = claim(ours, FIRST)?;
    require(!theirs.is_running(FIRST, 2)?, "a mark ends with its claim")
}

fn check_writes(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    let holds = |bytes: &[u8], rule| require(theirs.read(FIRST)?.as_deref() == Some(bytes), rule);
    let mut held = claim(ours, FIRST)?;
    held.replace(b"one\n")?;
    holds(b"one\n", "`replace` creates the record")?;
    held.append(b"two\n\xff\0")?;
    holds(
        b"one\ntwo\n\xff\0",
        "any appended bytes can be read at once",
    )?;
    held.truncate(6)?;
    holds(b"one\ntw", "`truncate` cuts at any byte")?;
    held.append(b"ice\n")?;
    held.sync()?;
    holds(b"one\ntwice\n", "an append follows the cut")?;
    drop(held);

    let mut held = claim(theirs, FIRST)?;
    held.append(b"3\n")?;
    holds(b"one\ntwice\n3\n", "a new claim appends to the old record")?;
    held.replace(b"new\n")?;
    append_queued(&mut *held, b"4\n")?;
    claim(ours, SECOND)?.replace(b"other\n")?;
    holds(b"new\n4\n", "`replace` replaces the whole of one record")?;

    let mut names = ours.names()?;
    names.sort();
    require(names == [FIRST, SECOND], "`names` lists each record once")
}

fn check_parts(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    let mut held = claim(ours, FIRST)?;
    held.replace(b"0123")?;
    held.append(b"456")?;
    held.append(b"789")?;
    for range in [0..10, 0..0, 2..3, 3..8, 4..7, 8..99, 10..11, 50..60] {
        require(
            theirs.read_part(FIRST, range.clone())? == Some(Part::of(b"0123456789", range)),
            "`read_part` gives as much of its range as there is, and the record's length",
        )?;
    }
    Ok(())
}

fn check_ends(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    let mut held = claim(ours, FIRST)?;
    held.mark_running(3)?;
    held.replace(b"0123")?;
    held.append(b"456")?;
    held.append(b"789")?;
    claim(ours, SECOND)?.replace(b"other\n")?;
    for (first, last) in [(0, 0), (2, 2), (5, 4), (5, 7), (0, 99), (10, 1), (99, 99)] {
        let found = match theirs.read_ends(&[SECOND, "conformance_0", FIRST], first, last) {
            Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(()),
            found => found?,
        };
        let idle = Ends::of(b"other\n", first, last, None);
        let running = Ends::of(b"0123456789", first, last, Some(3));
        require(
            found == [Some(idle), None, Some(running)],
            "`read_ends` gives each record's ends, length and running attempt, in order",
        )?;
    }
    Ok(())
}

fn check_lost_claims(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    type Write = fn(&mut dyn Claim) -> io::Result<()>;
    let writes: [Write; 5] = [
        |claim| claim.append(b"late\n"),
        |claim| append_queued(claim, b"late\n"),
        |claim| claim.replace(b"late\n"),
        |claim| claim.truncate(1),
        |claim| claim.delete().map(drop),
    ];
    for (write, is_taken_over) in writes.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut lost = claim(ours, FIRST)?;
        lost.mark_running(1)?;
        lost.replace(b"kept\n")?;
        theirs.revoke(FIRST)?;
        require(!theirs.is_running(FIRST, 1)?, "a lost claim marks nothing")?;
        let mut next = is_taken_over
            .then(|| theirs.claim(FIRST))
            .transpose()?
            .flatten();
        next.as_mut().map_or(Ok(()), |it| it.mark_running(2))?;

        let refusal = write(&mut *lost).err();
        let is_kept = theirs.read(FIRST)?.as_deref() == Some(b"kept\n");
        require(is_kept, "a lost claim changes nothing")?;
        require(
            refusal.is_some_and(|it| ClaimLost::is(&it)),
            "a write through a lost claim fails with `ClaimLost`",
        )?;
        drop(lost);
        require(
            next.is_none() || (theirs.is_running(FIRST, 2)? && ours.claim(FIRST)?.is_none()),
            "dropping a lost claim leaves the next one alone",
        )?;
    }
    Ok(())
}

fn check_deletion(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    let existed = claim(ours, FIRST)?.delete()?;
    let is_gone = theirs.read(FIRST)?.is_none() && theirs.read_part(FIRST, 0..1)?.is_none();
    require(
        is_gone && theirs.names()? == [SECOND],
        "`delete` removes the whole of one record",
    )?;
    require(
        existed && !claim(theirs, FIRST)?.delete()?,
        "`delete` says whether there was a record",
    )
}

fn check_races(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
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

/// Appends as an awaited commit does.
fn append_queued(claim: &mut dyn Claim, bytes: &[u8]) -> io::Result<()> {
    let (sender, outcome) = mailbox::channel();
    if !claim.queue_append(bytes, Box::new(|it| sender.send(it))) {
        return claim.append(bytes).and_then(|()| claim.sync());
    }
    if !outcome.wait_timeout(PATIENCE) {
        return Err(io::Error::other("`queue_append` never called `done`"));
    }
    outcome.wait()
}

fn claim(store: &dyn Store, name: &str) -> Result<Box<dyn Claim>, BrokenRule> {
    let rule = "a name with no live claim can be claimed, whoever is reading it";
    store.claim(name)?.ok_or(BrokenRule::Rule(rule))
}

fn require(holds: bool, rule: &'static str) -> Result<(), BrokenRule> {
    holds.then_some(()).ok_or(BrokenRule::Rule(rule))
}
