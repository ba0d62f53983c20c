//! A reusable test of the [`Store`] contract.

mod fencing;
mod threads;

use std::sync::mpsc::{self, Receiver};
use std::{io, time::Duration};

use super::{Claim, Ends, Part, Store};
pub use fencing::check_failover;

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
/// and that a claim dies with its process. A store with replicas also needs [`check_failover`].
/// It blocks, so call it from a plain `#[test]`.
///
/// ```
/// use lane_types::durability::{MemoryStore, check_store};
///
/// let store = MemoryStore::default();
/// check_store(|| store.clone())?;
/// # Ok::<(), lane_types::durability::BrokenRule>(())
/// ```
pub fn check_store<S: Store>(mut connect: impl FnMut() -> S) -> Result<(), BrokenRule> {
    let ours = connect();
    let theirs = connect();
    threads::check_other_threads(&ours, &theirs)?;
    check_claims(&ours, &theirs)?;
    check_marks(&ours, &theirs)?;
    check_creation(&ours, &theirs)?;
    check_writes(&ours, &theirs)?;
    check_parts(&ours, &theirs)?;
    check_ends(&ours, &theirs)?;
    check_notes(&ours, &theirs)?;
    fencing::check_lost_claims(&ours, &theirs)?;
    fencing::check_loss_is_final(&ours, &theirs)?;
    fencing::check_loss_in_a_batch(&ours, &theirs)?;
    threads::check_races(&ours, &theirs)?;
    threads::check_holder_among_others(&ours, &theirs)?;
    check_deletion(&ours, &theirs)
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

fn check_creation(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    let mut held = claim(ours, SECOND)?;
    held.create_running(1, b"new\n")?;
    let is_created = theirs.read(SECOND)?.as_deref() == Some(b"new\n");
    require(
        is_created && theirs.is_running(SECOND, 1)?,
        "`create_running` marks the attempt and creates the record",
    )?;
    let is_denied_by_its_writer = held.has_no_record();
    drop(held);
    let mut next = claim(theirs, SECOND)?;
    require(
        !is_denied_by_its_writer && !next.has_no_record(),
        "`has_no_record` is false where there is a record",
    )?;
    next.delete()?;
    Ok(())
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

fn check_notes(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    let note = || match theirs.read_ends(&[SECOND], 0, 0) {
        Ok(mut found) => Ok(found.pop().flatten().and_then(|ends| ends.note)),
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(None),
        Err(error) => Err(error),
    };
    claim(ours, SECOND)?.leave_note("done");
    let is_the_same = note()?.is_none_or(|kept| kept == "done");
    require(is_the_same, "a note that is kept comes back as it was")?;
    let _next = claim(ours, SECOND)?;
    require(
        note()?.is_none(),
        "a note ends when the next claim is granted",
    )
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

/// Starts to append as an awaited commit does.
fn queue_append(claim: &mut dyn Claim, bytes: &[u8]) -> Receiver<io::Result<()>> {
    let (sender, outcome) = mpsc::channel();
    let done = sender.clone();
    if !claim.queue_append(bytes, Box::new(move |appended| drop(done.send(appended)))) {
        let _ = sender.send(claim.append(bytes).and_then(|()| claim.sync()));
    }
    outcome
}

fn finish_append(outcome: &Receiver<io::Result<()>>) -> io::Result<()> {
    let outcome = outcome.recv_timeout(PATIENCE);
    outcome.map_err(|_| io::Error::other("`queue_append` never called `done`"))?
}

fn append_queued(claim: &mut dyn Claim, bytes: &[u8]) -> io::Result<()> {
    finish_append(&queue_append(claim, bytes))
}

fn claim(store: &dyn Store, name: &str) -> Result<Box<dyn Claim>, BrokenRule> {
    let rule = "a name with no live claim can be claimed, whoever is reading it";
    store.claim(name)?.ok_or(BrokenRule::Rule(rule))
}

fn require(holds: bool, rule: &'static str) -> Result<(), BrokenRule> {
    holds.then_some(()).ok_or(BrokenRule::Rule(rule))
}
