//! The rules about claims that are lost.

use std::io;

use super::{
    BrokenRule, FIRST, SECOND, append_queued, claim, finish_append, queue_append, require,
};
use crate::durability::{Claim, ClaimLost, Store};

type Write = fn(&mut dyn Claim) -> io::Result<()>;

/// Each way to change a record.
const WRITES: [Write; 5] = [
    |claim| claim.append(b"late\n"),
    |claim| append_queued(claim, b"late\n"),
    |claim| claim.replace(b"late\n"),
    |claim| claim.truncate(1),
    |claim| claim.delete().map(drop),
];

/// Tests a [`Store`] that can fail over to a replica which has a claim but lacks its last writes.
///
/// The writer must not go on past the gap, where its lines would make the record unreadable.
/// `lose` is given some writes to make. It must stop replication, make them, and fail over, all
/// within a lease. The store is left with test records.
///
/// ```no_run
/// # use lane_types::durability::{MemoryStore, check_failover};
/// # let store = MemoryStore::default();
/// # let (stop_the_replica, promote_the_replica) = (|| {}, || {});
/// check_failover(&store, |write| {
///     stop_the_replica();
///     write();
///     promote_the_replica();
/// })?;
/// # Ok::<(), lane_types::durability::BrokenRule>(())
/// ```
pub fn check_failover(
    store: &impl Store,
    lose: impl FnOnce(&mut dyn FnMut()),
) -> Result<(), BrokenRule> {
    // The second leaves the length as it was.
    let lost_writes: [Write; 2] = [
        |claim| claim.append(b"lost\n"),
        |claim| claim.replace(b"lost\n"),
    ];
    let mut cases = Vec::new();
    for lost_write in lost_writes {
        for late_write in WRITES {
            let name = format!("failover_{}", cases.len());
            let mut held = claim(store, &name)?;
            held.mark_running(1)?;
            held.replace(b"kept\n")?;
            held.sync()?;
            cases.push((name, held, lost_write, late_write));
        }
    }

    let mut written = Err(io::Error::other("`lose` did not make the writes"));
    lose(&mut || {
        written = cases.iter_mut().try_for_each(|(_, held, lost_write, _)| {
            lost_write(&mut **held)?;
            held.sync()
        });
    });
    written?;

    for (name, mut held, _, late_write) in cases {
        let is_kept = || io::Result::Ok(store.read(&name)?.as_deref() == Some(b"kept\n"));
        if !is_kept()? {
            return Err(io::Error::other("`lose` must lose those writes, and no others").into());
        }
        let is_refused = late_write(&mut *held).is_err_and(|error| ClaimLost::is(&error));
        require(
            is_refused && is_kept()?,
            "a claim whose writes are missing is lost, and changes nothing",
        )?;
    }
    Ok(())
}

pub(super) fn check_lost_claims(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    for (write, is_taken_over) in WRITES
        .into_iter()
        .flat_map(|write| [(write, false), (write, true)])
    {
        let mut lost = claim(ours, FIRST)?;
        lost.mark_running(1)?;
        lost.replace(b"kept\n")?;
        theirs.revoke(FIRST)?;
        require(!theirs.is_running(FIRST, 1)?, "a lost claim marks nothing")?;
        let mut next = is_taken_over
            .then(|| theirs.claim(FIRST))
            .transpose()?
            .flatten();
        next.as_mut().map_or(Ok(()), |next| next.mark_running(2))?;

        let refusal = write(&mut *lost).err();
        let is_kept = theirs.read(FIRST)?.as_deref() == Some(b"kept\n");
        require(is_kept, "a lost claim changes nothing")?;
        require(
            refusal.is_some_and(|error| ClaimLost::is(&error)),
            "a write through a lost claim fails with `ClaimLost`",
        )?;
        drop(lost);
        require(
            next.is_none() || (theirs.is_running(FIRST, 2)? && ours.claim(FIRST)?.is_none()),
            "dropping a lost claim leaves the next one alone",
        )?;
    }
    Ok(())
}

/// A frozen worker may wake after another has come and gone, and find the name free again.
pub(super) fn check_loss_is_final(ours: &dyn Store, theirs: &dyn Store) -> Result<(), BrokenRule> {
    for write in WRITES {
        let mut lost = claim(ours, FIRST)?;
        lost.mark_running(1)?;
        lost.replace(b"mine\n")?;
        theirs.revoke(FIRST)?;
        // A store may keep the name until its holder drops the claim.
        let Some(mut next) = theirs.claim(FIRST)? else {
            return Ok(());
        };
        next.replace(b"kept\n")?;
        drop(next);
        let is_refused = write(&mut *lost).is_err_and(|error| ClaimLost::is(&error));
        require(
            is_refused && theirs.read(FIRST)?.as_deref() == Some(b"kept\n"),
            "a claim stays lost after the next one has ended",
        )?;
    }
    Ok(())
}

pub(super) fn check_loss_in_a_batch(
    ours: &dyn Store,
    theirs: &dyn Store,
) -> Result<(), BrokenRule> {
    for _ in 0..5 {
        let mut lost = claim(ours, FIRST)?;
        let mut held = claim(ours, SECOND)?;
        lost.mark_running(1)?;
        lost.replace(b"kept\n")?;
        held.replace(b"one\n")?;
        theirs.revoke(FIRST)?;
        let late = queue_append(&mut *lost, b"late\n");
        let sound = queue_append(&mut *held, b"two\n");
        let late = finish_append(&late);
        let sound = finish_append(&sound);
        let is_made_once = theirs.read(SECOND)?.as_deref() == Some(b"one\ntwo\n");
        require(
            late.is_err() && sound.is_ok() && is_made_once,
            "of appends that are queued together, only that of a lost claim fails",
        )?;
    }
    Ok(())
}
