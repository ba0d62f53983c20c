//! Copies records from one store to another.

use crate::durability::{Error, Records};

/// What [`Records::copy_to`] did.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
#[must_use = "some records may not have been copied"]
pub struct Copied {
    /// How many keys the other store now has, as they are in this one.
    pub keys: usize,
    /// One error for each that it has not: it has a live writer, is damaged, or differs there.
    pub skipped: Vec<Error>,
}

impl Records {
    /// Copies every record to another store, with its owner, its attempts and their times.
    ///
    /// Each is claimed in both stores and copied atomically, and none is overwritten, so this can be
    /// run again. It fails only if this store cannot be listed, or either store fails.
    pub fn copy_to(&self, other: &Self) -> Result<Copied, Error> {
        let mut copied = Copied::default();
        for name in self.names()? {
            match self.copy_one(&name, other) {
                Ok(existed) => copied.keys += usize::from(existed),
                Err(error @ Error::Store { .. }) => return Err(error),
                Err(error) => copied.skipped.push(error),
            }
        }
        Ok(copied)
    }

    /// [`copy_to`](Self::copy_to), without blocking.
    pub async fn copy_to_async(&self, other: &Self) -> Result<Copied, Error> {
        let other = other.for_the_pool();
        self.elsewhere("", move |records, _| records.copy_to(&other))
            .await
    }

    fn copy_one(&self, name: &str, other: &Self) -> Result<bool, Error> {
        let Some(standing) = self.latest_standing(name)? else {
            return Ok(false);
        };
        let key = standing.key();
        let ours = self.claim(key)?;
        let mut theirs = other.claim(key)?;
        let Some(record) = ours.read(|record, _| record.compacted(0).0)? else {
            return Ok(false);
        };
        match theirs.read(|there, _| there.compacted(0).0 == record)? {
            None => theirs.rewrite(&record).map(|()| true),
            Some(true) => Ok(true),
            Some(false) => Err(Error::Conflict { key: key.into() }),
        }
    }
}
