//! A claim on one key, whose every failure, a panic too, comes back as an [`Error`].

use std::panic::{self, AssertUnwindSafe};
use std::{io, sync::Arc};

use super::format::{Record, mend_version_1, record_name};
use super::{Claim, ClaimLost, Error, Store};

pub(super) struct Claimed {
    store: Arc<dyn Store>,
    /// `None` once it is lost.
    claim: Option<Box<dyn Claim>>,
    /// Why it was lost, for every later call to repeat.
    loss: Option<String>,
    key: String,
    pub(super) name: String,
    place: String,
}

impl Claimed {
    /// Becomes the key's only writer.
    pub(super) fn new(store: &Arc<dyn Store>, key: &str) -> Result<Self, Error> {
        let name = record_name(key);
        let place = store.locate(Some(&name));
        let claim = store.claim(&name).map_err(|it| Error::store(&place, it))?;
        Ok(Self {
            store: Arc::clone(store),
            claim: Some(claim.ok_or_else(|| Error::Busy { key: key.into() })?),
            loss: None,
            key: key.into(),
            name,
            place,
        })
    }

    /// Reads the whole record and shows it to `look`, if there is one.
    pub(super) fn read<T>(
        &self,
        look: impl FnOnce(&Record<'_>, &[u8]) -> T,
    ) -> Result<Option<T>, Error> {
        let stored = contain(|| self.store.read(&self.name)).map_err(|it| self.error(it))?;
        let Some(bytes) = stored.map(mend_version_1) else {
            return Ok(None);
        };
        let record = Record::parse(&bytes, &self.name, &self.place)?;
        Ok(Some(look(&record, &bytes)))
    }

    pub(super) fn call<T>(
        &mut self,
        act: impl FnOnce(&mut dyn Claim) -> io::Result<T>,
    ) -> Result<T, Error> {
        let result = match &mut self.claim {
            Some(claim) => contain(|| act(&mut **claim)),
            None => Err(self
                .loss
                .as_ref()
                .map_or(ClaimLost.into(), ClaimLost::because)),
        };
        let result = result.map_err(|cause| self.error(cause));
        if let Err(Error::ClaimLost { reason, .. }) = &result {
            self.loss.clone_from(reason);
            self.release();
        }
        result
    }

    /// Replaces the whole record, durably.
    pub(super) fn rewrite(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.call(|claim| claim.replace(bytes).and_then(|()| claim.sync()))
    }

    pub(super) fn error(&self, cause: io::Error) -> Error {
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
