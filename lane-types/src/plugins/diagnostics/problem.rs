//! Every mistake that a manifest or a policy can hold.

use std::io;
use std::prelude::rust_2024::*;

use crate::{InvalidLaneId, LaneId, ResumeAuthority};

/// What is wrong with a manifest or a policy.
///
/// Text taken from the file is cut to 120 characters, with its control characters escaped.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The file cannot be read.
    #[error("cannot read the file: {cause}")]
    Unreadable {
        /// The kind of the I/O error.
        kind: io::ErrorKind,
        /// Its message.
        cause: String,
    },
    /// The file is not UTF-8.
    #[error("the file is not UTF-8, which TOML requires: save it as UTF-8")]
    NotUtf8,
    /// It is over 1 MiB.
    #[error("too large: the limit is 1 MiB")]
    TooLarge,
    /// It declares over 1,000 lanes.
    #[error("too many lanes: the limit is 1,000, and this manifest declares {count}")]
    TooManyLanes {
        /// How many it declares.
        count: usize,
    },
    /// It nests far deeper than any valid file.
    #[error("nested too deeply: the limit is 16 levels")]
    TooDeep,
    /// It has so many mistakes that the rest are only counted.
    #[error("{count} more problems are not listed")]
    Omitted {
        /// How many are left out.
        count: usize,
    },
    /// It is not TOML.
    #[error("invalid TOML: {cause}")]
    Syntax {
        /// What the parser says.
        cause: String,
    },
    /// It states a version of the format other than 1.
    #[error("the file is in version {found} of the format, and this engine reads version 1")]
    UnknownVersion {
        /// The version that it states.
        found: i64,
    },
    /// A value has the wrong type.
    #[error("expected {expected}, found {found}")]
    WrongType {
        /// What belongs there.
        expected: &'static str,
        /// What is there.
        found: &'static str,
    },
    /// A key means nothing there.
    #[error("unknown key `{key}`")]
    UnknownKey {
        /// The key.
        key: String,
    },
    /// One file has the same key or id twice, perhaps spelt in two ways.
    #[error("`{key}` is written twice: keep one (case and outer spaces make no difference)")]
    Repeated {
        /// The key or id.
        key: String,
    },
    /// A manifest tries to say which plugin it belongs to.
    #[error("unknown key `{key}`: a manifest cannot name itself, the host names its plugin")]
    NamesItself {
        /// The key.
        key: String,
    },
    /// A lane is straight under `[lanes]`.
    #[error("lane `{id}` is straight under `[lanes]`: nest it under `[lanes.custom]`")]
    NotNested {
        /// The lane's id.
        id: String,
    },
    /// A name with a dot has no quotes, so it reads as a table inside a table.
    #[error("`{name}` needs quotes: without them, each dot starts a nested table")]
    Unquoted {
        /// The whole name.
        name: String,
    },
    /// A lane's key is no [`LaneId`].
    #[error("invalid lane id `{id}`: {cause}")]
    InvalidId {
        /// The key.
        id: String,
        /// The rule that it breaks.
        cause: InvalidLaneId,
    },
    /// A lane has the name of a builtin one, live or retired.
    #[error("`{id}` is reserved for the builtin lane `{builtin}`: choose another id")]
    BuiltinName {
        /// The lane's id.
        id: LaneId,
        /// The builtin lane's wire name.
        builtin: &'static str,
    },
    /// Another manifest claims the same id. That lane alone is dropped, from both.
    #[error("lane `{id}` is also claimed by plugin `{plugin}` in {file}, so neither gets it")]
    Contested {
        /// The lane's id.
        id: LaneId,
        /// The other plugin.
        plugin: String,
        /// Its manifest.
        file: String,
    },
    /// A lane does not say who resumes it.
    #[error("lane `{id}` has no `resume`")]
    MissingResume {
        /// The lane's id.
        id: String,
    },
    /// `resume` names no authority.
    #[error("unknown `resume` value `{name}`")]
    UnknownResume {
        /// The value.
        name: String,
    },
    /// `resume` names an authority that the engine has no handle for.
    #[error("this engine has no handle for `resume = \"{authority}\"`")]
    NoResumeHandle {
        /// The authority.
        authority: ResumeAuthority,
    },
    /// A lane states its `participation`.
    #[error("`participation` is derived from the capabilities: remove it")]
    AuthoredParticipation,
    /// A list names a capability that the engine does not have.
    #[error("unknown capability `{name}`")]
    UnknownCapability {
        /// The name.
        name: String,
    },
    /// A capability is in both of a lane's lists.
    #[error("`{capability}` is both requested and declined: remove it from one list")]
    RequestedAndDeclined {
        /// The capability.
        capability: &'static str,
    },
    /// A lane requests a capability without one that it requires.
    #[error("`{capability}` requires `{requires}`: request that too")]
    UnmetRequirement {
        /// The capability requested.
        capability: &'static str,
        /// The one that is missing.
        requires: &'static str,
    },
    /// A lane that may block requests a `sync_only` capability.
    #[error(
        "`{capability}` is called synchronously (sync_only), so a blocking lane cannot hold it: \
         write `blocking = false` if the lane's handlers never block or await"
    )]
    Blocking {
        /// The capability.
        capability: &'static str,
    },
    /// A policy's entry has no `allow` list.
    #[error("`{name}` has no `allow` list: write `allow = []` to allow nothing")]
    MissingAllow {
        /// The plugin or lane.
        name: String,
    },
    /// A policy names a plugin that is not installed. This is a warning.
    #[error("the entry for plugin `{name}` matches no installed plugin")]
    UnmatchedPlugin {
        /// The name.
        name: String,
    },
    /// A policy names a lane that no installed plugin declares. This is a warning.
    #[error("the entry for lane `{id}` matches no installed lane")]
    UnmatchedLane {
        /// The id.
        id: LaneId,
    },
}

impl Problem {
    pub(super) fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::UnmatchedPlugin { .. } | Self::UnmatchedLane { .. }
        )
    }
}
