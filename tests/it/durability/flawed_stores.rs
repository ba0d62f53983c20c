//! The conformance tests catch the flaws that a store shows only in a fleet.

use std::sync::{Arc, Mutex};
use std::{collections::HashSet, io};

use lane_types::durability::{BrokenRule, Claim, ClaimLost, Store, check_failover, check_store};

use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    RefusalEndsTheClaim,
    ReaderSeesHalfAReplace,
    FenceAsksOnlyIfTheNameIsFree,
    LossFailsItsBatch,
    NoFenceOnTheRecordsEnd,
    TakesEveryKeyForNew,
}

#[derive(Clone)]
struct Flawed {
    flaw: Flaw,
    store: MemoryStore,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// The names that were claimed again since they were last revoked.
    taken_over: HashSet<String>,
    last_queued_was_lost: bool,
    /// Writes are acknowledged and not kept.
    is_lagging: bool,
}

struct FlawedClaim {
    claim: Box<dyn Claim>,
    owner: Flawed,
    name: String,
}

impl Flawed {
    fn new(flaw: Flaw) -> Self {
        let (store, state) = Default::default();
        Self { flaw, store, state }
    }
}

impl Store for Flawed {
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>> {
        let Some(claim) = self.store.claim(name)? else {
            let is_long_running = self.store.read(name)?.is_some_and(|bytes| bytes.len() > 50);
            if self.flaw == Flaw::RefusalEndsTheClaim && is_long_running {
                self.store.revoke(name)?;
            }
            return Ok(None);
        };
        self.state.lock().unwrap().taken_over.insert(name.into());
        let (owner, name) = (self.clone(), name.into());
        Ok(Some(Box::new(FlawedClaim { claim, owner, name })))
    }

    fn revoke(&self, name: &str) -> io::Result<()> {
        self.state.lock().unwrap().taken_over.remove(name);
        self.store.revoke(name)
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let mut record = self.store.read(name)?;
        if self.flaw == Flaw::ReaderSeesHalfAReplace
            && let Some(stale) = record.as_mut().and_then(|bytes| bytes.get_mut(50..))
        {
            stale.fill(b'?');
        }
        Ok(record)
    }

    fn names(&self) -> io::Result<Vec<String>> {
        self.store.names()
    }

    fn is_running(&self, name: &str, attempt: u64) -> io::Result<bool> {
        self.store.is_running(name, attempt)
    }

    fn locate(&self, name: Option<&str>) -> String {
        self.store.locate(name)
    }
}

impl FlawedClaim {
    fn write(&mut self, write: impl Fn(&mut dyn Claim) -> io::Result<()>) -> io::Result<()> {
        let state = self.owner.state.lock().unwrap();
        if state.is_lagging {
            return Ok(());
        }
        let written = write(&mut *self.claim);
        if written.is_err()
            && self.owner.flaw == Flaw::FenceAsksOnlyIfTheNameIsFree
            && state.taken_over.contains(&self.name)
            && let Some(mut free) = self.owner.store.claim(&self.name)?
        {
            return write(&mut *free);
        }
        written
    }
}

impl Claim for FlawedClaim {
    fn mark_running(&mut self, attempt: u64) -> io::Result<()> {
        self.claim.mark_running(attempt)
    }

    fn has_no_record(&self) -> bool {
        self.owner.flaw == Flaw::TakesEveryKeyForNew
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(|claim| claim.replace(bytes))
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(|claim| claim.append(bytes))
    }

    fn queue_append(&mut self, bytes: &[u8], done: Box<dyn FnOnce(io::Result<()>) + Send>) -> bool {
        let appended = self.append(bytes);
        let mut state = self.owner.state.lock().unwrap();
        let follows_a_loss = std::mem::replace(&mut state.last_queued_was_lost, appended.is_err());
        if follows_a_loss && self.owner.flaw == Flaw::LossFailsItsBatch {
            done(Err(ClaimLost.into()));
        } else {
            done(appended);
        }
        true
    }

    fn sync(&mut self) -> io::Result<()> {
        self.claim.sync()
    }

    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.claim.truncate(len)
    }

    fn delete(&mut self) -> io::Result<bool> {
        self.claim.delete()
    }
}

fn assert_breaks(outcome: Result<(), BrokenRule>, rule: &str) {
    let broken = outcome.unwrap_err().to_string();
    assert!(broken.contains(rule), "{broken}");
}

#[test]
fn each_flaw_is_named() {
    for (flaw, rule) in [
        (Flaw::RefusalEndsTheClaim, "takes nothing from the holder"),
        (Flaw::ReaderSeesHalfAReplace, "all of a `replace` or none"),
        (Flaw::FenceAsksOnlyIfTheNameIsFree, "a claim stays lost"),
        (Flaw::LossFailsItsBatch, "only that of a lost claim fails"),
        (Flaw::TakesEveryKeyForNew, "`has_no_record` is false"),
    ] {
        let store = Flawed::new(flaw);
        assert_breaks(check_store(|| store.clone()), rule);
    }
}

#[test]
fn only_a_failover_shows_a_store_that_writes_past_a_gap() {
    let store = Flawed::new(Flaw::NoFenceOnTheRecordsEnd);
    check_store(|| store.clone()).unwrap();
    let lose = |write: &mut dyn FnMut()| {
        store.state.lock().unwrap().is_lagging = true;
        write();
        store.state.lock().unwrap().is_lagging = false;
    };
    assert_breaks(check_failover(&store, lose), "whose writes are missing");
    assert_breaks(check_failover(&store, |write| write()), "must lose those");
    assert_breaks(check_failover(&store, |_| {}), "did not make the writes");
}
