//! Takes claims and gives them up.

use std::{io, time::Instant};

use tokio_postgres::{Row, types::Type};

use super::super::driver::{self, Awaited, Reply};
use super::super::held::Held;
use super::super::link::{Cause, Failure, Listener, Statement, column};
use super::super::session::Session;
use super::queue::{Answered, Call, Request};

pub(super) struct Take {
    name: String,
    /// The claimant picks it, to know its own claim after a lost answer.
    claim: i64,
    asked: Instant,
    reply: Reply<Option<Held>>,
}

pub(super) struct Release {
    name: String,
    claim: i64,
    asked: Instant,
    /// By then the lease has run out anyway. Until then it goes on, though its caller may have left.
    deadline: Instant,
    reply: Reply<()>,
}

pub(super) struct ClaimCall(pub(super) Session);

pub(super) struct ReleaseCall(pub(super) Session);

impl Take {
    pub(super) fn new(name: &str, claim: i64) -> (Self, Awaited<Option<Held>>) {
        let (reply, awaited) = driver::reply();
        let take = Self {
            name: name.into(),
            claim,
            asked: Instant::now(),
            reply,
        };
        (take, awaited)
    }
}

impl Release {
    pub(super) fn new(session: &Session, name: &str, claim: i64) -> (Self, Awaited<()>) {
        let (reply, awaited) = driver::reply();
        let release = Self {
            name: name.into(),
            claim,
            asked: Instant::now(),
            deadline: Instant::now() + session.lease,
            reply,
        };
        (release, awaited)
    }

    pub(super) fn acknowledge(&self) {
        self.reply.send(Ok(()));
    }
}

impl Listener for Take {
    fn is_waiting(&self) -> bool {
        self.reply.is_waiting()
    }
}

impl Request for Take {
    fn asked(&self) -> Instant {
        self.asked
    }
}

impl Call for ClaimCall {
    type Request = Take;

    /// Two workers that add the same names in different orders would wait for each other.
    fn sort(batch: &mut [Take]) {
        batch.sort_by(|one, other| one.name.cmp(&other.name));
    }

    fn statement<'a>(&self, batch: &'a [Take]) -> Statement<'a> {
        (self.0.call_with_lease("lane_claim"))
            .with_each(batch, |take| &*take.name, Type::TEXT_ARRAY)
            .with_each(batch, |take| take.claim, Type::INT8_ARRAY)
    }

    fn answer(&self, batch: Vec<Take>, rows: &[Row]) -> Vec<Take> {
        self.answer_each(batch, rows, |take, row| {
            let held = match column(row, 0)? {
                "granted" => {
                    let len = column::<Option<i64>>(row, 2)?.map(i64::cast_unsigned);
                    Some(Held::new(column(row, 1)?, take.claim, len))
                }
                "busy" => None,
                "locked" => {
                    let why = "another transaction has locked the record's row";
                    take.reply
                        .note_failure(&Failure::new(Cause::Interrupted, why));
                    return Ok(Answered::Locked);
                }
                _ => return Err(io::ErrorKind::InvalidData.into()),
            };
            self.0.pool.note_write();
            take.reply.send(Ok(held));
            Ok(Answered::Done)
        })
    }

    fn fail(&self, take: Take, failure: &Failure) -> Option<Take> {
        take.reply.outlasts(failure).then_some(take)
    }
}

impl Listener for Release {
    fn is_waiting(&self) -> bool {
        self.reply.is_waiting() || Instant::now() < self.deadline
    }
}

impl Request for Release {
    fn asked(&self) -> Instant {
        self.asked
    }
}

impl Call for ReleaseCall {
    type Request = Release;

    fn statement<'a>(&self, batch: &'a [Release]) -> Statement<'a> {
        (self.0.call_as_worker("lane_release"))
            .with_each(batch, |release| &*release.name, Type::TEXT_ARRAY)
            .with_each(batch, |release| release.claim, Type::INT8_ARRAY)
    }

    fn answer(&self, batch: Vec<Release>, rows: &[Row]) -> Vec<Release> {
        self.answer_each(batch, rows, |release, row| {
            let has_ended: bool = column(row, 0)?;
            if !has_ended {
                return Ok(Answered::Locked);
            }
            release.acknowledge();
            Ok(Answered::Done)
        })
    }

    fn fail(&self, release: Release, failure: &Failure) -> Option<Release> {
        release.reply.outlasts(failure).then_some(release)
    }
}
