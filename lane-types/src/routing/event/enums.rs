//! The protocol's small enums.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::json_number;
use crate::routing::AskId;

/// What sort of thing sent an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActorKind {
    /// A human.
    Person,
    /// A program that runs an agent.
    Harness,
    /// The host, or the router itself.
    System,
}

/// Where a run stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// At work.
    Running,
    /// Paused, below a paused run, or with an ask open.
    Waiting,
    /// Ended with a result.
    Completed,
    /// Ended with an error.
    Failed,
    /// Ended by a person, a lead or the host.
    Cancelled,
}

/// Whether a lane's result has reached the person.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// There is no result yet.
    Pending,
    /// The lead owes the person the result.
    QueuedToLead,
    /// The specialist told the person itself.
    Direct,
    /// The lead passed it on.
    Delivered,
    /// There will be no result, or the lead could not pass it on.
    Failed,
}

/// Why a task opened no lane. If several reasons hold, the router gives the first in this list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FlattenReason {
    /// A different task has opened a lane with this id, or the id that the lane's run, home or child
    /// would get is in use.
    IdTaken,
    /// The task has no `on_behalf_of`, or that person neither owns the lead nor is in the space that
    /// the task was sent from.
    OnBehalfOf,
    /// No harness has the id in `to`.
    UnknownSpecialist,
    /// The specialist is already in the trail, and is not the lead itself.
    Loop,
    /// The lane would be on a fourth level, and the limit is three.
    TooDeep,
    /// The lead and the specialist are not both in the named home.
    Home,
    /// The lead's run, or its whole tree, has as many live lanes as the host allows.
    TooWide,
}

/// What a `usage` event's cost covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
// The numbers go into stored digests.
pub enum Scope {
    /// The whole run so far: it replaces the run's own total.
    Run = 0,
    /// One step: it adds to the run's own total.
    Step = 1,
    /// Side work that the harness did itself: it adds to the run's own total. Do not report routed
    /// lanes here, since the router adds their costs up by itself.
    Lane = 2,
}

/// How much a run may do without asking, from 0, the least, to 3. Its JSON is that number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "u8")]
pub enum Autonomy {
    /// Level 0.
    Zero,
    /// Level 1: it asks first. A task that states no autonomy asks for this.
    One,
    /// Level 2.
    Two,
    /// Level 3.
    Three,
}

/// Something that a run waits on a person for. An approval and a question may have the same id.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ask {
    /// An `approval.request`.
    Approval(AskId),
    /// A `question.ask`.
    Question(AskId),
}

impl State {
    /// Whether the run has yet to end.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Running | Self::Waiting)
    }
}

impl FlattenReason {
    pub(crate) fn explanation(self) -> &'static str {
        match self {
            Self::IdTaken => "its id, or an id made from it, is in use",
            Self::OnBehalfOf => "it is not for the lead's owner or a person in this space",
            Self::UnknownSpecialist => "no harness has the specialist's id",
            Self::Loop => "the specialist is already in the trail",
            Self::TooDeep => "it would be a fourth level",
            Self::Home => "the lead and the specialist are not both in the named home",
            Self::TooWide => "this run or its tree has as many live lanes as the host allows",
        }
    }
}

impl From<Autonomy> for u8 {
    fn from(autonomy: Autonomy) -> Self {
        autonomy as Self
    }
}

impl Autonomy {
    /// That level, or `None` past 3.
    pub fn new(level: u8) -> Option<Self> {
        let levels = [Self::Zero, Self::One, Self::Two, Self::Three];
        levels.get(usize::from(level)).copied()
    }
}

impl<'de> Deserialize<'de> for Autonomy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let level = json_number::whole(deserializer)?;
        let autonomy = level.try_into().ok().and_then(Self::new);
        autonomy.ok_or_else(|| de::Error::custom(format_args!("expected 0 to 3, not {level}")))
    }
}

macro_rules! display_as_in_json {
    ($($word:ty),*) => {$(
        impl fmt::Display for $word {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}

display_as_in_json!(ActorKind, State, Delivery, FlattenReason);

impl fmt::Display for Ask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Approval(id) => write!(f, "approval {id:?}"),
            Self::Question(id) => write!(f, "question {id:?}"),
        }
    }
}
