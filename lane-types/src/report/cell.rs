//! One cell of a snapshot, on a declared lane or a plugin's.

use std::prelude::rust_2024::*;

use serde::{Deserialize, Serialize};

use crate::{PluginCell, Posture};

/// One cell of a [`Snapshot`](super::Snapshot): a [`Posture`] or a [`PluginCell`], owned.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(
    tag = "posture",
    rename_all = "snake_case",
    expecting = "an object with a `posture`"
)]
#[non_exhaustive]
pub enum Cell {
    /// The lane always holds it.
    Bound,
    /// The lane holds it at times.
    Conditional {
        /// When it does.
        when: String,
    },
    /// The lane holds what its parent holds there, possibly nothing.
    Inherited {
        /// Why it gets only a part of that, if so.
        #[serde(skip_serializing_if = "Option::is_none")]
        narrowed: Option<String>,
    },
    /// The lane goes without, on purpose.
    Declined {
        /// Why it does.
        reason: String,
    },
    /// The lane should hold it, and does not yet.
    Deferred {
        /// Where the work is tracked.
        issue: String,
        /// What has to happen first.
        waiting_on: String,
    },
    /// A plugin requested it and got it.
    Granted,
    /// A plugin requested it and was refused.
    Withheld {
        /// Who refused.
        by: String,
        /// Why they did.
        reason: String,
    },
    /// A plugin's manifest does not mention it, so the lane holds nothing there.
    Defaulted,
}

/// How much of a capability a cell gives its lane, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hold {
    Never,
    InPart,
    AtTimes,
    Always,
}

impl Cell {
    pub(super) fn hold(&self) -> Hold {
        match self {
            Self::Bound | Self::Granted => Hold::Always,
            Self::Conditional { .. } | Self::Inherited { narrowed: None } => Hold::AtTimes,
            Self::Inherited { narrowed: Some(_) } => Hold::InPart,
            Self::Declined { .. }
            | Self::Deferred { .. }
            | Self::Withheld { .. }
            | Self::Defaulted => Hold::Never,
        }
    }
}

impl From<&Posture> for Cell {
    fn from(posture: &Posture) -> Self {
        match *posture {
            Posture::Bound => Self::Bound,
            Posture::Conditional { when } => Self::Conditional { when: when.into() },
            Posture::Inherited => Self::Inherited { narrowed: None },
            Posture::Narrowed { reason } => Self::Inherited {
                narrowed: Some(reason.into()),
            },
            Posture::Declined { reason } => Self::Declined {
                reason: reason.into(),
            },
            Posture::Deferred { issue, waiting_on } => Self::Deferred {
                issue: issue.into(),
                waiting_on: waiting_on.into(),
            },
        }
    }
}

impl From<PluginCell> for Cell {
    fn from(cell: PluginCell) -> Self {
        match cell {
            PluginCell::Granted => Self::Granted,
            PluginCell::Withheld { by, reason } => Self::Withheld { by, reason },
            PluginCell::Declined => Self::Declined {
                reason: "the manifest declines it".into(),
            },
            PluginCell::Defaulted => Self::Defaulted,
        }
    }
}
