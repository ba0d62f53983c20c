//! A reusable test of the [`Store`] contract.

use std::sync::Barrier;
use std::{io, prelude::rust_2024::*, thread};

use super::{Claim, Store};

const FIRST: &str = "conformance_1";
const SECOND: &str = "conformance_2";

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
/// and that a claim dies with its process.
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
    check_claims(&ours, &theirs)?;
    check_marks(&ours, &theirs)?;
    check_writes(&ours, &theirs)?;
    check_races(&ours, &theirs)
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
    held.append(b"4\n")?;
    claim(ours, SECOND)?.replace(b"other\n")?;
    holds(b"new\n4\n", "`replace` replaces the whole of one record")?;

    let mut names = ours.names()?;
    names.sort();
    require(names == [FIRST, SECOND], "`names` lists each record once")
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
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok((ours?, theirs?))
    })
}

fn claim(store: &dyn Store, name: &str) -> Result<Box<dyn Claim>, BrokenRule> {
    let rule = "a name with no live claim can be claimed, whoever is reading it";
    store.claim(name)?.ok_or(BrokenRule::Rule(rule))
}

fn require(holds: bool, rule: &'static str) -> Result<(), BrokenRule> {
    holds.then_some(()).ok_or(BrokenRule::Rule(rule))
}
