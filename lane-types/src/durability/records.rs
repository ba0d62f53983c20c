//! Opens handles on a store's keys.

use std::sync::{Arc, Mutex};
use std::{collections::HashMap, fmt};

use super::background::{self, Background};
use super::jobs::HandOuts;
use super::{Error, Opened, Step, Store, format::record_name, opening::Opener};
#[cfg(feature = "plugins")]
use crate::plugins::Grant;
use crate::{ExternalLane, LaneId, LaneType, ResumeAuthority};

/// The records in one store: opens handles on them, reads them, lists them and removes them.
///
/// A *key* is any text that names one piece of work. It belongs to the lane that first used it,
/// and has one writer at a time. Clones share the store.
///
/// Each call that reaches the store has an `_async` twin, which does not block and works on any
/// runtime.
#[derive(Clone)]
pub struct Records {
    pub(super) store: Arc<dyn Store>,
    pub(super) background: Arc<Background>,
    pub(super) hand_outs: Arc<HandOuts>,
    /// What `salvage` has cut from each key, until a caller takes it.
    pub(super) salvaged: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    pub(super) frame_writes: FrameWrites,
}

/// When the steps of a `Parent` or `Redispatch` lane reach the store. An `Own` lane syncs each one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FrameWrites {
    /// As each is committed, with a sync only for each mebibyte. They outlive a killed process.
    #[default]
    EachStep,
    /// All at once, with the ending. A commit does no I/O, and a killed process loses them all.
    AtEnding,
}

impl Records {
    /// The records in `store`.
    pub fn new(store: impl Store + 'static) -> Self {
        Self {
            store: Arc::new(store),
            background: Arc::default(),
            hand_outs: Arc::default(),
            salvaged: Arc::default(),
            frame_writes: FrameWrites::default(),
        }
    }

    /// Chooses when the `Parent` and `Redispatch` lanes opened through this value write their steps.
    #[must_use]
    pub fn with_frame_writes(mut self, frame_writes: FrameWrites) -> Self {
        self.frame_writes = frame_writes;
        self
    }

    /// Opens `key` for the builtin lane `L`, with the name and the authority that it is declared
    /// with. The key is claimed before it is read, so what this finds holds until the lane acts.
    ///
    /// A lane may also open the keys of the lanes that it `continues`. Its attempt makes them its own.
    pub fn open<S: Step, L: LaneType>(&self, key: &str) -> Result<Opened<S, L>, Error> {
        self.open_here(key, Opener::builtin::<L>())
    }

    /// Opens `key` for a plugin's lane. The key belongs to the plugin as well as to the lane's id.
    #[cfg(feature = "plugins")]
    pub fn open_plugin<S: Step>(&self, key: &str, grant: &Grant) -> Result<Opened<S>, Error> {
        self.open_here(key, Opener::plugin(grant))
    }

    /// Opens `key` for a lane that neither the declaration nor a plugin has: an embedder's, say.
    pub fn open_external<S: Step>(
        &self,
        key: &str,
        id: &LaneId,
        authority: ResumeAuthority,
    ) -> Result<Opened<S, ExternalLane>, Error> {
        self.open_here(key, Opener::external(id, authority))
    }

    /// [`open`](Self::open), without blocking. If this is cancelled, an attempt that it began ends
    /// as `dropped`.
    pub async fn open_async<S: Step + Send + 'static, L: LaneType>(
        &self,
        key: &str,
    ) -> Result<Opened<S, L>, Error> {
        self.open_elsewhere(key, Opener::builtin::<L>()).await
    }

    /// [`open_plugin`](Self::open_plugin), without blocking.
    #[cfg(feature = "plugins")]
    pub async fn open_plugin_async<S: Step + Send + 'static>(
        &self,
        key: &str,
        grant: &Grant,
    ) -> Result<Opened<S>, Error> {
        self.open_elsewhere(key, Opener::plugin(grant)).await
    }

    /// [`open_external`](Self::open_external), without blocking.
    pub async fn open_external_async<S: Step + Send + 'static>(
        &self,
        key: &str,
        id: &LaneId,
        authority: ResumeAuthority,
    ) -> Result<Opened<S, ExternalLane>, Error> {
        let opener = Opener::external(id, authority);
        self.open_elsewhere(key, opener).await
    }

    /// Waits until the ending of every dropped handle is written. Call it before the process exits,
    /// or those attempts may read as `killed`.
    ///
    /// The error is that of the first ending, since the last flush, that failed with nobody to tell.
    pub fn flush(&self) -> Result<(), Error> {
        self.background.done_with_all().wait();
        self.background.take_failure()
    }

    /// [`flush`](Self::flush), without blocking.
    pub async fn flush_async(&self) -> Result<(), Error> {
        self.background.done_with_all().wait_async().await;
        self.background.take_failure()
    }

    /// Makes a blocking call about `key` on another thread.
    pub(super) async fn elsewhere<T: Send + 'static>(
        &self,
        key: &str,
        call: impl FnOnce(&Self, &str) -> T + Send + 'static,
    ) -> T {
        self.background.done_with(key).wait_async().await;
        let records = self.for_the_pool();
        let key = key.to_owned();
        let task = background::spawn(move || call(&records, &key));
        task.finish().await
    }

    /// The same for a call that claims `key`. If it is cancelled, the next call about the key waits for it.
    pub(super) async fn claiming_elsewhere<T: Send + 'static>(
        &self,
        key: &str,
        call: impl FnOnce(&Self, &str) -> T + Send + 'static,
    ) -> T {
        self.background.done_with(key).wait_async().await;
        let name = record_name(key);
        let records = self.for_the_pool();
        let key = key.to_owned();
        let task = self.background.spawn(name, move || call(&records, &key));
        task.finish().await
    }

    /// The same store with nothing under way, so that its blocking calls have nothing to wait for.
    pub(super) fn for_the_pool(&self) -> Self {
        Self {
            background: Arc::default(),
            ..self.clone()
        }
    }

    fn open_here<S: Step, L>(&self, key: &str, opener: Opener) -> Result<Opened<S, L>, Error> {
        self.background.done_with(key).wait();
        Opened::new(self, key, opener)
    }

    async fn open_elsewhere<S: Step + Send + 'static, L: 'static>(
        &self,
        key: &str,
        opener: Opener,
    ) -> Result<Opened<S, L>, Error> {
        // The handle reports to this value's `flush`, and not to that of the copy on the pool.
        let records = self.clone();
        let open =
            move |_: &Self, key: &str| Opened::new(&records, key, opener).map(Opened::into_async);
        self.claiming_elsewhere(key, open).await
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records")
            .field("store", &self.store.locate(None))
            .field("frame_writes", &self.frame_writes)
            .finish_non_exhaustive()
    }
}
