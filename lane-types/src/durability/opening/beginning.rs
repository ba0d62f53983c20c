//! Begins an attempt under a claimed key.

use std::{io, sync::Arc};

use serde_json::value::RawValue;

use super::Owner;
use crate::durability::format::{Begin, Header, Progress};
use crate::durability::writing::{Preparation, Running, Writer};
use crate::durability::{Error, Timestamp};

/// A key that is claimed, read and found to be the caller's, with nothing written yet.
pub(super) struct Beginning {
    pub(super) writer: Writer,
    pub(super) preparation: Preparation,
    pub(super) header: Header,
    pub(super) owner: Owner,
    /// The highest attempt number used so far.
    pub(super) latest: u64,
}

/// What an attempt starts with.
pub(super) struct Start<S> {
    pub(super) steps: u64,
    pub(super) transcript: Vec<S>,
    /// `None` if the transcript is the previous attempt's, so that the record holds it already.
    pub(super) encoded: Option<Vec<Box<RawValue>>>,
}

impl<S> Start<S> {
    pub(super) fn fresh() -> Self {
        Self {
            steps: 0,
            transcript: Vec::new(),
            encoded: Some(Vec::new()),
        }
    }
}

impl Beginning {
    pub(super) fn begin<S>(mut self, start: Start<S>) -> Result<Box<Running<S>>, Error> {
        let log = self.writer.log();
        let Some(attempt) = self.latest.checked_add(1) else {
            let cause = io::Error::other("no attempt number is left");
            return Err(log.claimed.error(cause));
        };
        let seed = start.encoded.as_ref();
        let begin = Begin {
            attempt,
            steps: start.steps,
            transcript: seed.map(|steps| steps.iter().map(Box::as_ref).collect()),
            owner: None,
            torn: None,
        };
        let at = Timestamp::now();
        let attempt = Progress::new(&begin, &self.owner, Some(at)).to_attempt(&self.header, true);
        log.begin(self.preparation, begin, &self.owner, at)?;
        let running = Running::new(attempt, start.transcript, self.owner, self.writer);
        Ok(Box::new(running))
    }

    /// Runs `job` on another thread. It goes on to its end if this is cancelled.
    pub(super) async fn elsewhere<T: Send + 'static>(
        mut self,
        job: impl FnOnce(Self) -> T + Send + 'static,
    ) -> T {
        self.writer.is_async = true;
        let background = Arc::clone(&self.writer.background);
        let name = self.writer.name.clone();
        background.spawn(name, || job(self)).finish().await
    }
}
