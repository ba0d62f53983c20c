//! What a host may choose about its router.

use serde::{Deserialize, Serialize};

use super::TaskId;

/// A router's limits on live lanes, and the prefixes of the ids that it makes.
///
/// A snapshot holds the settings. If you replay a log of your own instead, give the router the
/// settings that it had when the log was written.
///
/// Fields may be added, so end with `..Settings::default()`.
///
/// ```
/// use lane_types::routing::{Router, Settings};
///
/// let router = Router::new(Settings { max_live_lanes: 8, ..Settings::default() });
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// How many live lanes one run may have open: 1,024 by default.
    pub max_live_lanes: usize,
    /// How many live lanes one tree may have, on all its levels together: 1,024 by default.
    pub max_tree_lanes: usize,
    /// The prefix that the router takes off a task's id before it makes other ids from it: `lane_` by
    /// default. So the task `lane_7` gets the run `run_7`.
    pub lane_prefix: String,
    /// What the id of a lane's run starts with: `run_`.
    pub run_prefix: String,
    /// What the id of a home opened for a lane starts with: `spc_`.
    pub space_prefix: String,
    /// What the id of a transient child starts with: `child_`.
    pub child_prefix: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_live_lanes: 1024,
            max_tree_lanes: 1024,
            lane_prefix: "lane_".into(),
            run_prefix: "run_".into(),
            space_prefix: "spc_".into(),
            child_prefix: "child_".into(),
        }
    }
}

impl Settings {
    /// Makes an id from a task's, with `prefix` in place of the lane prefix.
    pub(crate) fn mint<I: From<String>>(&self, prefix: &str, task: &TaskId) -> I {
        let stem = task.strip_prefix(&self.lane_prefix).unwrap_or(task);
        [prefix, stem].concat().into()
    }
}
