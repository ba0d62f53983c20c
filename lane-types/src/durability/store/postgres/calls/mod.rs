//! The calls that many threads and tasks make at once, each kind sent in batches.

mod appends;
mod claims;
mod queue;
mod reads;
mod writes;

use std::{io, sync::Arc};

use super::driver::{Awaited, Driver};
use super::held::{Held, Position};
use super::lease::Leases;
use super::session::{Session, random_number};
use appends::{Append, AppendCall};
use claims::{ClaimCall, Release, ReleaseCall, Take};
use queue::Queue;
pub(super) use writes::Write;
use writes::WriteCall;

/// What a store and its claims share. The driver stops when the last of them is dropped.
pub(super) struct Calls {
    pub(super) session: Session,
    pub(super) leases: Arc<Leases>,
    pub(super) reads: reads::Reads,
    takes: Queue<Take>,
    appends: Queue<Append>,
    writes: Queue<Write>,
    releases: Queue<Release>,
    _driver: Driver,
}

impl Calls {
    pub(super) fn start(session: Session, driver: Driver) -> Self {
        let leases = Leases::start(&session);
        let writes = Queue::start(&session, WriteCall(session.clone()));
        let releases = Queue::start(&session, ReleaseCall(session.clone()));
        let append = AppendCall {
            session: session.clone(),
            writes: writes.clone(),
            releases: releases.clone(),
        };
        Self {
            reads: reads::Reads::start(&session, &leases),
            takes: Queue::start(&session, ClaimCall(session.clone())),
            appends: Queue::start(&session, append),
            writes,
            releases,
            leases,
            session,
            _driver: driver,
        }
    }

    /// Claims `name`, unless another has it.
    pub(super) fn take(&self, name: &str) -> io::Result<Option<Held>> {
        let claim = random_number();
        let (take, awaited) = Take::new(name, claim);
        self.takes.push(take);
        let taken = self.session.wait(awaited);
        if taken.is_err() {
            // It may have been made all the same, and would keep the key from others for a lease.
            let (release, _) = Release::new(&self.session, name, claim);
            self.releases.push(release);
        }
        taken
    }

    pub(super) fn start_write(&self, write: Write) {
        match Append::of_write(write) {
            Ok(append) => self.appends.push(append),
            Err(write) => self.writes.push(*write),
        }
    }

    /// Starts to give a claim up. If the server cannot be told, the lease runs out.
    ///
    /// Only the short cut keeps the note, since only it checks that the record is as the claim left it.
    pub(super) fn start_release(
        &self,
        name: &str,
        held: &Arc<Held>,
        note: Option<String>,
    ) -> Awaited<()> {
        let (release, awaited) = Release::new(&self.session, name, held.claim);
        match held.position() {
            Ok(before @ Position { len: Some(_), .. }) => {
                let empty_write = Write::new(held, before, None, before.len, &[]);
                self.appends
                    .push(Append::of_release(empty_write, release, note));
            }
            // A lost claim would fail its batch, and one with no record has its row to delete.
            _ => self.releases.push(release),
        }
        awaited
    }
}
