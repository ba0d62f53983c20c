//! A claim on one key, whose every failure, a panic too, comes back as an [`Error`].

use std::panic::{self, AssertUnwindSafe};
use std::{io, sync::Arc};

use crate::durability::format::{Record, mend_version_1, record_name};
use crate::durability::{Claim, ClaimLost, Error, Store};

pub(crate) struct Claimed {
    store: Arc<dyn Store>,
    /// `None` once it is released.
    claim: Option<Box<dyn Claim>>,
    /// Once the claim is lost, the error for every later call to repeat.
    loss: Option<Error>,
    key: String,
    pub(crate) name: String,
    pub(crate) place: String,
}

impl Claimed {
    /// Becomes the key's only writer.
    pub(crate) fn new(store: &Arc<dyn Store>, key: &str) -> Result<Self, Error> {
        let name = record_name(key);
        let place = store.locate(Some(&name));
        let claim = match store.claim(&name) {
            Ok(Some(claim)) => claim,
            Ok(None) => return Err(Error::Busy { key: key.into() }),
            Err(cause) => return Err(Error::store(place, cause)),
        };
        Ok(Self {
            store: Arc::clone(store),
            claim: Some(claim),
            loss: None,
            key: key.into(),
            name,
            place,
        })
    }

    /// The whole record as it is stored, if there is one.
    pub(crate) fn read_bytes(&self) -> Result<Option<Vec<u8>>, Error> {
        let read = || match &self.claim {
            Some(claim) if claim.has_no_record() => Ok(None),
            _ => self.store.read(&self.name),
        };
        contain(read).map_err(|cause| self.error(cause))
    }

    /// Parses the whole record and shows it to `look` with its bytes, if there is one.
    pub(crate) fn read<T>(
        &self,
        look: impl FnOnce(&Record<'_>, &[u8]) -> T,
    ) -> Result<Option<T>, Error> {
        let Some(bytes) = self.read_bytes()?.map(mend_version_1) else {
            return Ok(None);
        };
        let record = Record::parse(&bytes, &self.name, &self.place)?;
        Ok(Some(look(&record, &bytes)))
    }

    pub(crate) fn call<T>(
        &mut self,
        act: impl FnOnce(&mut dyn Claim) -> io::Result<T>,
    ) -> Result<T, Error> {
        let result = match (&self.loss, &mut self.claim) {
            (Some(loss), _) => Err(loss.clone()),
            (None, Some(claim)) => contain(|| act(&mut **claim)).map_err(|cause| self.note(cause)),
            (None, None) => unreachable!("only a lost claim is released early"),
        };
        if self.loss.is_some() {
            self.release();
        }
        result
    }

    /// Creates the record, durably, with this attempt running. A failure leaves no record.
    pub(crate) fn create_running(&mut self, attempt: u64, bytes: &[u8]) -> Result<(), Error> {
        let created = self.call(|claim| claim.create_running(attempt, bytes));
        if created.is_err() {
            let _ = self.call(|claim| claim.delete());
        }
        created
    }

    /// Replaces the whole record, durably.
    pub(crate) fn rewrite(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.call(|claim| claim.replace(bytes).and_then(|()| claim.sync()))
    }

    /// The error for a write's failure. If that lost the claim, no later write reaches the store.
    pub(crate) fn note(&mut self, cause: io::Error) -> Error {
        let error = self.error(cause);
        if matches!(error, Error::ClaimLost { .. }) {
            self.loss = Some(error.clone());
        }
        error
    }

    pub(crate) fn error(&self, cause: io::Error) -> Error {
        if ClaimLost::is(&cause) {
            let key = self.key.clone();
            let reason = ClaimLost::reason(&cause).map(String::from);
            return Error::ClaimLost { key, reason };
        }
        Error::store(&self.place, cause)
    }

    fn release(&mut self) {
        let claim = self.claim.take();
        let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(claim)));
    }
}

impl Drop for Claimed {
    fn drop(&mut self) {
        self.release();
    }
}

/// A panic in the host's store must not cost a handle its state, or abort a process in `Drop`.
fn contain<T>(call: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let caught = panic::catch_unwind(AssertUnwindSafe(call));
    caught.unwrap_or_else(|_| Err(io::Error::other("the store panicked")))
}
