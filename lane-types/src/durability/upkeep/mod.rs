//! What an operator does to a key: removes attempts, deletes it, frees it or mends it.

mod copy;

use super::format::{Record, lines, mend_version_1, record_name};
use super::{Ending, Error, Records, background, lock, opening::Claimed};
pub use copy::Copied;

impl Records {
    /// Removes the attempts under `key` up to and including `last`, in one atomic act.
    ///
    /// Later attempts keep all their steps. The key keeps its owner, no number is used again, and a
    /// settled job stays settled. A key with a live writer is refused.
    pub fn remove_through(&self, key: &str, last: u64) -> Result<(), Error> {
        let mut claimed = self.claim(key)?;
        let rest = claimed.read(|record, _| {
            let first = record.attempts.first();
            let removes_any = first.is_some_and(|first| first.progress.attempt <= last);
            removes_any.then(|| record.compacted(last).0)
        })?;
        rest.flatten().map_or(Ok(()), |rest| claimed.rewrite(&rest))
    }

    /// Deletes all that is stored under `key`, damaged or not, and says whether there was a record.
    ///
    /// The key is then as good as new: any lane may open it, and its attempts count from 1. A key
    /// with a live writer is refused.
    pub fn delete(&self, key: &str) -> Result<bool, Error> {
        let mut claimed = self.claim(key)?;
        // A killed writer of version 1 left a file that only the next attempt's mark clears away.
        if let Ok(Some(latest)) = self.status(key)
            && latest.times.began_at.is_none()
            && latest.ending == Some(Ending::Killed)
        {
            let _ = claimed.call(|claim| claim.mark_running(latest.attempt.saturating_add(1)));
        }
        claimed.call(|claim| claim.delete())
    }

    /// Takes `key` from a writer that hangs, in any process, so that another can open it.
    ///
    /// The attempt then reads as `killed`, with every step whose commit had returned, and each later
    /// write by its handle is [`Error::ClaimLost`]. A key with no writer is left as it is.
    pub fn revoke(&self, key: &str) -> Result<(), Error> {
        let name = record_name(key);
        let revoked = self.store.revoke(&name);
        revoked.map_err(|cause| self.failed(&name, cause))
    }

    /// Cuts a damaged record back to the line before its first damaged one, and gives back the bytes
    /// that it cut. The store keeps no copy of them.
    ///
    /// A sound record is left as it is, and gives no bytes. If not even its first attempt's beginning is
    /// sound, the whole record is cut and the key is as good as new. A key with a live writer is
    /// refused, and so is a record in a newer format.
    pub fn salvage(&self, key: &str) -> Result<Vec<u8>, Error> {
        self.cut_and_keep(key)?;
        Ok(self.take_cut(key))
    }

    /// The bytes wait in `self` for their caller, who may have been cancelled.
    fn cut_and_keep(&self, key: &str) -> Result<(), Error> {
        let cut = self.cut_at_damage(key)?;
        if !cut.is_empty() {
            lock(&self.salvaged)
                .entry(key.into())
                .or_default()
                .extend(cut);
        }
        Ok(())
    }

    fn take_cut(&self, key: &str) -> Vec<u8> {
        lock(&self.salvaged).remove(key).unwrap_or_default()
    }

    fn cut_at_damage(&self, key: &str) -> Result<Vec<u8>, Error> {
        let mut claimed = self.claim(key)?;
        let Some(mut stored) = claimed.read_bytes()? else {
            return Ok(Vec::new());
        };
        let parse = |bytes: &[u8]| {
            let mended = mend_version_1(bytes.to_vec());
            Record::parse(&mended, &claimed.name, &claimed.place).map(drop)
        };
        let damaged_line = match parse(&stored) {
            Err(Error::Damaged { line, .. }) => line,
            other => return other.map(|()| Vec::new()),
        };
        let sound_len = lines(&stored).take(damaged_line - 1).map(<[u8]>::len).sum();
        if parse(&stored[..sound_len]).is_err() {
            claimed.call(|claim| claim.delete())?;
            return Ok(stored);
        }
        claimed.call(|claim| claim.truncate(sound_len as u64))?;
        // An error now would lose the bytes that were cut. The next attempt syncs before it writes.
        let _ = claimed.call(|claim| claim.sync());
        Ok(stored.split_off(sound_len))
    }

    /// [`remove_through`](Self::remove_through), without blocking.
    pub async fn remove_through_async(&self, key: &str, last: u64) -> Result<(), Error> {
        let remove = move |records: &Self, key: &str| records.remove_through(key, last);
        self.claiming_elsewhere(key, remove).await
    }

    /// [`delete`](Self::delete), without blocking.
    pub async fn delete_async(&self, key: &str) -> Result<bool, Error> {
        self.claiming_elsewhere(key, Self::delete).await
    }

    /// [`revoke`](Self::revoke), without blocking.
    pub async fn revoke_async(&self, key: &str) -> Result<(), Error> {
        // It waits for no job of this process, since that may be the one that hangs.
        let records = self.clone();
        let key = key.to_owned();
        let task = background::spawn(move || records.revoke(&key));
        task.finish().await
    }

    /// [`salvage`](Self::salvage), without blocking. If it is cancelled, the next salvage of the key
    /// through this value, or a clone, gives the bytes that it cut.
    pub async fn salvage_async(&self, key: &str) -> Result<Vec<u8>, Error> {
        self.claiming_elsewhere(key, Self::cut_and_keep).await?;
        Ok(self.take_cut(key))
    }

    fn claim(&self, key: &str) -> Result<Claimed, Error> {
        self.background.done_with(key).wait();
        Claimed::new(&self.store, key)
    }
}
