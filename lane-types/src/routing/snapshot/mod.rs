//! The router's whole state as versioned JSON.
//!
//! A snapshot holds only what events said, and refers to things by id. Restoring rebuilds every
//! index and total from that, so a snapshot has no way to make them disagree.

mod format;
mod restore;
mod save;

use serde::Deserialize;

use super::Router;
use super::stable_json::stable_json;
use crate::{json_number, json_version, printable::Printable};
use format::Contents;

const VERSION: u64 = 3;

/// Why a text could not be restored.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// It is in this version of the format, which this release does not read.
    #[error(
        "the snapshot is in format version {0}, and this release reads versions 1 to {VERSION}"
    )]
    Version(u64),
    /// It is not a snapshot, or describes a state that no events could lead to.
    #[error("the snapshot is damaged: {}", Printable(.0))]
    Damaged(String),
    /// It has the shape of a snapshot, but was changed after it was saved.
    #[error("the snapshot is damaged: its checksum is {stored}, but its state sums to {computed}")]
    Checksum {
        /// The checksum that it carries.
        stored: u64,
        /// The checksum of what it holds.
        computed: u64,
    },
}

#[derive(Deserialize)]
struct Snapshot {
    #[serde(deserialize_with = "json_number::whole")]
    checksum: u64,
    state: Contents,
}

/// Saving and restoring.
impl Router {
    /// The whole state, settings included, as JSON. Equal states give equal text.
    ///
    /// It has a version and a checksum. A store may reformat it, and may rewrite its numbers as
    /// floats; a snapshot that was cut or changed is a [`SnapshotError`].
    pub fn snapshot(&self) -> String {
        // Its only floats are amounts, so this is plain JSON.
        let state = stable_json(&Contents::of(self));
        let checksum = checksum(&state);
        let state = String::from_utf8(state).expect("JSON is UTF-8");
        format!(r#"{{"version":{VERSION},"checksum":{checksum},"state":{state}}}"#)
    }

    /// The router that gave this [`snapshot`](Self::snapshot).
    ///
    /// A pause in a version 1 or 2 snapshot holds only the run that it names, as it did when it was
    /// saved. Pause that run again to hold its lanes too.
    ///
    /// A version 1 snapshot lacks some things, so after restoring one:
    ///
    /// - `max_tree_lanes` is 1,024, or its `max_live_lanes` if that is more;
    /// - its lanes count as started, and have no [`request`](super::view::LaneView::request);
    /// - the reuse of one of its idempotency keys on a different event is noticed only if the first
    ///   event opened a lane, or if one of the two is a task and the other is not.
    ///
    /// ```
    /// use lane_types::routing::Router;
    ///
    /// let saved = Router::default().snapshot();
    /// assert_eq!(Router::restore(&saved)?.snapshot(), saved);
    /// assert!(Router::restore(&saved.replace("1024", "1025")).is_err());
    /// # Ok::<(), lane_types::routing::SnapshotError>(())
    /// ```
    pub fn restore(snapshot: &str) -> Result<Self, SnapshotError> {
        let damaged = |error: serde_json::Error| SnapshotError::Damaged(error.to_string());
        let version = json_version::read(snapshot, VERSION, damaged, SnapshotError::Version)?;
        let mut snapshot: Snapshot = serde_json::from_str(snapshot).map_err(damaged)?;
        let stored = snapshot.checksum;
        let computed = checksum(&stable_json(&snapshot.state));
        if stored != computed {
            return Err(SnapshotError::Checksum { stored, computed });
        }
        if version == 1 {
            snapshot.state.upgrade_from_version_1();
        }
        let restored = snapshot.state.restore();
        restored.map_err(|damage| SnapshotError::Damaged(damage.to_string()))
    }
}

/// Whether a text that [`Router::snapshot`] gave is in this release's version.
#[cfg(feature = "durability")]
pub(super) fn is_current(snapshot: &str) -> bool {
    snapshot.starts_with(&format!(r#"{{"version":{VERSION},"#))
}

/// FNV-1a of the state as this module writes it, so that a store may reformat the JSON. It has 32
/// bits because many stores keep numbers as doubles.
fn checksum(state: &[u8]) -> u64 {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;

    let mut hash = OFFSET_BASIS;
    for &byte in state {
        hash = (hash ^ u32::from(byte)).wrapping_mul(PRIME);
    }
    hash.into()
}
