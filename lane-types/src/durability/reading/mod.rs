//! Reads records without claiming them, so that no writer is ever turned away by a reader.

mod frame_reader;
mod standing;
mod wait;

use super::format::{Record, record_name};
use super::{Attempt, Error, Frame, Records, Step};
pub(super) use frame_reader::FrameSender;
pub use frame_reader::{FrameFuture, FrameReader};
use standing::Scope;

/// What the store holds of one attempt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Found<S> {
    /// Nothing: it never began, or it was removed.
    Absent,
    /// Its writer is alive, so it has no frame yet.
    Running(Attempt),
    /// Its terminal frame.
    Ended(Frame<S>),
}

/// Every attempt in a store.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The attempts of every readable record, by key and then by number.
    pub attempts: Vec<Attempt>,
    /// One error for each record that could not be read.
    pub unreadable: Vec<Error>,
}

impl Records {
    /// Lists every attempt. Long transcripts do not make this slower.
    ///
    /// It fails only if the store itself cannot be listed. A record that cannot be read is reported in
    /// [`Listing::unreadable`].
    pub fn list(&self) -> Result<Listing, Error> {
        let mut listing = Listing::default();
        for name in self.names()? {
            match self.standing(&name, Scope::All) {
                Ok(Some(standing)) => listing.attempts.extend(standing.all()),
                // It was deleted after the names were listed.
                Ok(None) => {}
                Err(error) => listing.unreadable.push(error),
            }
        }
        // The sort is stable, so each key's attempts stay in the order of their numbers.
        listing
            .attempts
            .sort_by(|left, right| left.key.cmp(&right.key));
        Ok(listing)
    }

    /// How the latest attempt under `key` stands. A long transcript does not make this slower.
    pub fn status(&self, key: &str) -> Result<Option<Attempt>, Error> {
        let standing = self.latest_standing(&record_name(key))?;
        Ok(standing.and_then(|standing| standing.latest()))
    }

    /// The latest attempt under `key`. If that attempt is still running, the result is
    /// [`Found::Running`], even if an earlier attempt has a frame.
    pub fn latest<S: Step>(&self, key: &str) -> Result<Found<S>, Error> {
        self.find(key, None)
    }

    /// The attempt with this number under `key`.
    pub fn frame<S: Step>(&self, key: &str, attempt: u64) -> Result<Found<S>, Error> {
        self.find(key, Some(attempt))
    }

    /// [`list`](Self::list), without blocking.
    pub async fn list_async(&self) -> Result<Listing, Error> {
        self.elsewhere("", |records, _| records.list()).await
    }

    /// [`status`](Self::status), without blocking.
    pub async fn status_async(&self, key: &str) -> Result<Option<Attempt>, Error> {
        self.elsewhere(key, Self::status).await
    }

    /// [`latest`](Self::latest), without blocking.
    pub async fn latest_async<S: Step + Send + 'static>(
        &self,
        key: &str,
    ) -> Result<Found<S>, Error> {
        self.elsewhere(key, Self::latest).await
    }

    /// [`frame`](Self::frame), without blocking.
    pub async fn frame_async<S: Step + Send + 'static>(
        &self,
        key: &str,
        attempt: u64,
    ) -> Result<Found<S>, Error> {
        let read = move |records: &Self, key: &str| records.frame(key, attempt);
        self.elsewhere(key, read).await
    }

    /// The attempt with this number, or the latest. It starts again if the key is replaced meanwhile.
    fn find<S: Step>(&self, key: &str, number: Option<u64>) -> Result<Found<S>, Error> {
        let name = record_name(key);
        loop {
            let Some(latest) = self.status(key)? else {
                return Ok(Found::Absent);
            };
            let number = number.unwrap_or(latest.attempt);
            if number > latest.attempt {
                return Ok(Found::Absent);
            }
            if number == latest.attempt && latest.ending.is_none() {
                return Ok(Found::Running(latest));
            }
            let read = self.read_whole(&name, |record| frame_in(&record, number, &latest))?;
            if let Some(found) = read.flatten() {
                return found;
            }
        }
    }
}

/// `None` if `latest` is not in the record: the key may have been deleted and begun again since that
/// attempt's writer was seen to be gone.
fn frame_in<S: Step>(
    record: &Record<'_>,
    number: u64,
    latest: &Attempt,
) -> Option<Result<Found<S>, Error>> {
    let numbered = |number| {
        let mut attempts = record.attempts.iter();
        attempts.rfind(|stored| stored.progress.attempt == number)
    };
    let stored_latest = &numbered(latest.attempt)?.progress;
    if stored_latest.times.began_at != latest.times.began_at {
        return None;
    }
    let Some(stored) = numbered(number) else {
        return Some(Ok(Found::Absent));
    };
    let attempt = stored.progress.to_attempt(&record.header, false);
    let transcript = record.transcript(stored);
    Some(transcript.map(|transcript| Found::Ended(Frame::new(attempt, transcript))))
}
