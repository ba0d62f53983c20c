//! The stored form. A change here, or to a type that it holds, needs a new version.
//!
//! Each version only adds to the one before, and leaves out each addition that is empty. So these
//! types read an earlier snapshot and write it again as it was, which is what its checksum covers.

use std::ops::Not;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::routing::event::{Actor, FlattenReason};
use crate::routing::state::{LaneInfo, Phase, Profile, SpaceInfo};
use crate::routing::{Cost, IdempotencyKey, ParticipantId, RunId, SpaceId, TaskId};

/// Each list is oldest first, and an entry refers only to what comes before it.
#[derive(Serialize, Deserialize)]
pub(super) struct Contents {
    pub(super) settings: SavedSettings,
    pub(super) participants: Vec<SavedParticipant>,
    pub(super) spaces: Vec<SavedSpace>,
    pub(super) runs: Vec<SavedRun>,
    pub(super) lasting_keys: Vec<SavedLabel>,
    pub(super) recent_keys: Vec<SavedLabel>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedSettings {
    pub(super) max_live_lanes: Whole,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_tree_lanes: Option<Whole>,
    pub(super) lane_prefix: String,
    pub(super) run_prefix: String,
    pub(super) space_prefix: String,
    pub(super) child_prefix: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedParticipant {
    pub(super) id: ParticipantId,
    pub(super) name: Option<String>,
    pub(super) harness: Option<Profile>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) removed: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) keys: Vec<SavedLabel>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedSpace {
    #[serde(rename = "room")]
    pub(super) info: SpaceInfo,
    pub(super) members: Vec<ParticipantId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) keys: Vec<SavedLabel>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRun {
    pub(super) id: RunId,
    pub(super) harness: ParticipantId,
    pub(super) space: SpaceId,
    pub(super) lane: Option<SavedLane>,
    pub(super) progress: SavedProgress,
    pub(super) answers: Vec<(SavedLabel, SavedAnswer)>,
    /// What its forgotten lanes cost, in billionths of a dollar.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) forgotten_cost: Option<Whole>,
    /// Whether its pause holds live lanes below it. Since version 3.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) pauses_lanes: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedLane {
    #[serde(rename = "terms")]
    pub(super) info: LaneInfo,
    pub(super) lead: RunId,
    pub(super) person: ParticipantId,
    pub(super) sent_from: SpaceId,
    pub(super) also_linked: Option<SpaceId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) digest: Option<Whole>,
    /// JSON inside a string, where no store rewrites its numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) passed_on: Option<Box<str>>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) unstarted: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedProgress {
    pub(super) goal: String,
    pub(super) phase: Phase,
    pub(super) cost: Option<Cost>,
    pub(super) context: Option<SavedContext>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedContext {
    pub(super) used_tokens: Whole,
    pub(super) limit_tokens: Whole,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedLabel {
    pub(super) actor: Actor,
    pub(super) token: Token,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) digest: Option<Whole>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Token {
    Key(IdempotencyKey),
    /// A flattened task of the run that it is saved with.
    Task(TaskId),
    /// The key and the digest of the event that began a forgotten run.
    Forgotten(IdempotencyKey, Whole),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedAnswer {
    Accepted,
    Started,
    /// It opened the lane that it is saved with.
    Opened,
    Flattened(FlattenReason),
}

/// A whole number that outlives a store which keeps numbers as doubles: a large one is a string.
#[derive(Clone, Copy)]
pub(super) struct Whole {
    value: u128,
    /// Whether its JSON is a string. One that was read keeps its form, which the checksum covers.
    quoted: bool,
}

impl Whole {
    pub(super) fn new(value: impl TryInto<u128>) -> Self {
        let value = value.try_into().unwrap_or(u128::MAX);
        Self {
            value,
            quoted: value >= 1 << f64::MANTISSA_DIGITS,
        }
    }

    /// The number, or `most` if it is too large for the type.
    pub(super) fn up_to<T: TryFrom<u128> + Ord + Copy>(self, most: T) -> T {
        T::try_from(self.value).map_or(most, |value| value.min(most))
    }
}

impl Serialize for Whole {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.quoted {
            return serializer.serialize_str(&self.value.to_string());
        }
        serializer.serialize_u64(self.up_to(u64::MAX))
    }
}

impl<'de> Deserialize<'de> for Whole {
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "the cast saturates, which turns the float of `u64::MAX` back into it"
    )]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Value::deserialize(deserializer)?;
        let from_float = || {
            let float = json
                .as_f64()
                .filter(|float| float.fract() == 0.0 && *float >= 0.0)?;
            Some(float as u64)
        };
        let value = match &json {
            Value::String(digits) => digits.parse().ok(),
            _ => json.as_u64().or_else(from_float).map(u128::from),
        };
        let value =
            value.ok_or_else(|| de::Error::custom(format_args!("{json} is no whole number")))?;
        Ok(Self {
            value,
            quoted: json.is_string(),
        })
    }
}
