//! Removes attempts and keys.

use super::{Ending, Error, Records, claimed::Claimed};

impl Records {
    /// Removes the attempts under `key` up to and including `last`, in one atomic act.
    ///
    /// Later attempts keep all their steps. The key keeps its owner, and no number is used again.
    /// A key with a live writer is refused.
    pub fn remove_through(&self, key: &str, last: u64) -> Result<(), Error> {
        let mut claimed = self.claim(key)?;
        let rest = claimed.read(|record, _| {
            let first = record.attempts.first();
            let removes_any = first.is_some_and(|it| it.progress.attempt <= last);
            removes_any.then(|| record.compacted(last).0)
        })?;
        rest.flatten().map_or(Ok(()), |it| claimed.rewrite(&it))
    }

    /// Deletes all that is stored under `key`, damaged or not, and says whether there was a record.
    ///
    /// The key is then as good as new: any lane may open it, and its attempts count from 1. A key
    /// with a live writer is refused.
    pub fn delete(&self, key: &str) -> Result<bool, Error> {
        let mut claimed = self.claim(key)?;
        let status = self.status(key).ok().flatten();
        // A killed writer of version 1 left a file that only the next attempt's mark clears away.
        if let Some(old) = status.filter(|it| it.times.began_at.is_none())
            && old.ending == Some(Ending::Killed)
        {
            let _ = claimed.call(|it| it.mark_running(old.attempt.saturating_add(1)));
        }
        claimed.call(|claim| claim.delete())
    }

    /// [`remove_through`](Self::remove_through), without blocking.
    pub async fn remove_through_async(&self, key: &str, last: u64) -> Result<(), Error> {
        let remove = move |records: &Self, key: &str| records.remove_through(key, last);
        self.elsewhere(key, remove).await
    }

    /// [`delete`](Self::delete), without blocking.
    pub async fn delete_async(&self, key: &str) -> Result<bool, Error> {
        self.elsewhere(key, Self::delete).await
    }

    pub(super) fn claim(&self, key: &str) -> Result<Claimed, Error> {
        self.background.when_closed(key).wait();
        Claimed::new(&self.store, key)
    }
}
