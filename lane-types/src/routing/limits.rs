//! How much one event may hold, and how much the router keeps.
//!
//! | What | At most | Past that |
//! |---|---|---|
//! | One event's JSON | 1 MiB; for `run.completed`, `run.failed` and `run.cancel`, 16 MiB | `malformed` |
//! | An id, minted or not, or an idempotency key | 256 bytes | `too_long` |
//! | A name, label or title | 1 KiB | `too_long` |
//! | A goal; the JSON of `origin`, `constraints` or `deadline` | 64 KiB | `too_long` |
//! | A summary, an error or a reason | 64 KiB | Cut to fit, and marked ` [cut]` |
//! | One run's own cost, or a budget | $1,000,000 | `too_costly` |
//! | Members of a direct space | 16 | `too_many_members` |
//! | Levels of lanes | 3 | Flattened as `too_deep` |
//! | One run's live lanes; one tree's | 1,024 each, or [what the host sets](super::Settings) | Flattened as `too_wide` |
//! | Idempotency keys and flattened tasks | The latest 10,000 of each run, and 10,000 of the host's own | The oldest is dropped |

use super::event::{Assignee, Body, Event, PassedOn, Task};
use super::{Refusal, Usd};

/// The most bytes in one event's JSON, unless it ends a run.
pub const EVENT_BYTES: usize = 1024 * 1024;
/// The most bytes in the JSON of an event that ends a run.
pub const ENDING_BYTES: usize = 16 * EVENT_BYTES;
/// The most bytes in a goal, a summary, an error or a reason, or in the JSON of a task's
/// `origin`, `constraints` or `deadline`.
pub const TEXT_BYTES: usize = 64 * 1024;
pub(super) const ID_BYTES: usize = 256;
const NAME_BYTES: usize = 1024;
/// Up to here a JSON number holds every billionth.
pub(super) const AMOUNT: Usd = Usd::from_cents(100_000_000);
pub(super) const DIRECT_MEMBERS: usize = 16;
pub(super) const DEPTH: usize = 3;
pub(super) const RECENT_KEYS: u32 = 10_000;

pub(crate) fn check(event: &Event) -> Result<(), Refusal> {
    id("actor.id", Some(&event.actor.id))?;
    id("space_id", event.space_id.as_deref())?;
    id("run_id", event.run_id.as_deref())?;
    id("idempotency_key", event.idempotency_key.as_deref())?;
    match &event.body {
        Body::PersonAdded { person_id, name } => {
            id("person_id", Some(person_id))?;
            fits("name", name.as_deref(), NAME_BYTES)
        }
        Body::HarnessAdded {
            harness_id,
            name,
            owner,
            budget_usd,
            ..
        } => {
            id("harness_id", Some(harness_id))?;
            id("owner", Some(owner))?;
            fits("name", Some(name), NAME_BYTES)?;
            amount("a budget", budget_usd.unwrap_or_default())
        }
        Body::HarnessRemoved { harness_id } => id("harness_id", Some(harness_id)),
        Body::SpaceOpened {
            members,
            title,
            opened_by,
            ..
        } => {
            members.iter().try_for_each(|m| id("members", Some(m)))?;
            id("opened_by", opened_by.as_deref())?;
            fits("title", title.as_deref(), NAME_BYTES)
        }
        Body::SpaceJoined { participant_id } | Body::SpaceLeft { participant_id } => {
            id("participant_id", Some(participant_id))
        }
        Body::RunStarted { goal } => fits("goal", Some(goal), TEXT_BYTES),
        Body::Task(task) => check_task(task),
        Body::ApprovalRequest { approval_id }
        | Body::ApprovalResolved { approval_id }
        | Body::ApprovalWithdrawn { approval_id } => id("approval_id", Some(approval_id)),
        Body::QuestionAsk { ask_id }
        | Body::QuestionAnswered { ask_id }
        | Body::QuestionWithdrawn { ask_id } => id("ask_id", Some(ask_id)),
        Body::LaneDelivered { lane_id } | Body::LaneDeliveryFailed { lane_id } => {
            id("lane_id", Some(lane_id))
        }
        Body::RunPause
        | Body::RunResume
        | Body::RunForget
        | Body::Usage { .. }
        | Body::ContextUsage(_)
        | Body::SpaceClosed
        | Body::RunCompleted { .. }
        | Body::RunFailed { .. }
        | Body::RunCancel { .. }
        | Body::Notice(_) => Ok(()),
    }
}

fn check_task(task: &Task) -> Result<(), Refusal> {
    id("task_id", Some(&task.task_id))?;
    // These may be empty: then they name nothing, and the routing rules say what follows.
    match &task.to {
        Assignee::Specialist(to) => fits("to", Some(to), ID_BYTES)?,
        Assignee::Child { label } => fits("child.label", Some(label), NAME_BYTES)?,
    }
    fits("on_behalf_of", task.on_behalf_of.as_deref(), ID_BYTES)?;
    fits("home", task.home.as_deref(), ID_BYTES)?;
    fits("link_to", task.link_to.as_deref(), ID_BYTES)?;
    fits("goal", Some(&task.goal), TEXT_BYTES)?;
    fits("label", task.label.as_deref(), NAME_BYTES)?;
    for (field, value) in [
        ("origin", &task.origin),
        ("constraints", &task.constraints),
        ("deadline", &task.deadline),
    ] {
        let json = value.as_ref().map(ToString::to_string);
        fits(field, json.as_deref(), TEXT_BYTES)?;
    }
    // A `Value` built in code can be one that no parser takes back, such as a very deep one.
    match task
        .passed_on()
        .map(|json| serde_json::from_str::<PassedOn>(&json))
    {
        Some(Err(error)) => Err(Refusal::Malformed {
            problem: format!("`origin`, `constraints` or `deadline` cannot be read back: {error}"),
        }),
        _ => Ok(()),
    }
}

/// The text of an ending, which is cut and not refused: a refusal would leave the run live.
pub(crate) fn cut(text: &str) -> String {
    const MARK: &str = " [cut]";
    if text.len() <= TEXT_BYTES {
        return text.into();
    }
    [prefix(text, TEXT_BYTES - MARK.len()), MARK].concat()
}

/// The whole characters in the first `bytes` of `text`.
pub(crate) fn prefix(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len()))
        .rev()
        .find_map(|end| text.get(..end))
        .unwrap_or_default()
}

pub(crate) fn id(field: &'static str, id: Option<&str>) -> Result<(), Refusal> {
    if id == Some("") {
        return Err(Refusal::Missing { field });
    }
    fits(field, id, ID_BYTES)
}

pub(crate) fn amount(what: &'static str, usd: Usd) -> Result<(), Refusal> {
    if usd > AMOUNT {
        return Err(Refusal::TooCostly { what });
    }
    Ok(())
}

fn fits(field: &'static str, text: Option<&str>, limit: usize) -> Result<(), Refusal> {
    match text.map(str::len) {
        Some(bytes) if bytes > limit => Err(Refusal::TooLong {
            field,
            bytes,
            limit,
        }),
        _ => Ok(()),
    }
}
