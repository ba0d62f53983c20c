//! How much one event may hold, and how much the router keeps.

use std::string::ToString;

use super::event::{Body, Event, Task};
use super::{Refusal, Usd};

/// The most bytes in one event's JSON.
pub const EVENT_BYTES: usize = 1024 * 1024;
/// The most bytes in an id, minted or not, or in an idempotency key. None may be empty.
pub const ID_BYTES: usize = 256;
/// The most bytes in a name, a label or a title.
pub const NAME_BYTES: usize = 1024;
/// The most bytes in a goal, a summary, an error or a reason, or in the JSON of a task's
/// `origin`, `constraints` or `deadline`.
pub const TEXT_BYTES: usize = 64 * 1024;
/// The most that one run's own cost, or a budget, may be. Up to here a JSON number is exact.
pub const AMOUNT: Usd = Usd::from_cents(100_000_000);
/// The most members of a direct space.
pub const DIRECT_MEMBERS: usize = 16;
/// The most levels of lanes under a run that no one routed.
pub const DEPTH: usize = 3;
/// How many of the latest idempotency keys of `space.joined`, `space.left` and `run.forget` are
/// recognised. Those events add nothing that their keys could be forgotten with.
pub const RECENT_KEYS: usize = 10_000;

type Checked = Result<(), Refusal>;

pub(crate) fn check(event: &Event) -> Checked {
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
        Body::ApprovalRequest { approval_id } | Body::ApprovalResolved { approval_id } => {
            id("approval_id", Some(approval_id))
        }
        Body::QuestionAsk { ask_id } | Body::QuestionAnswered { ask_id } => {
            id("ask_id", Some(ask_id))
        }
        Body::RunCompleted { summary, .. } => fits("summary", Some(summary), TEXT_BYTES),
        Body::RunFailed { error, .. } => fits("error", Some(error), TEXT_BYTES),
        Body::RunCancel { reason } => fits("reason", reason.as_deref(), TEXT_BYTES),
        Body::LaneDelivered { lane_id } | Body::LaneDeliveryFailed { lane_id } => {
            id("lane_id", Some(lane_id))
        }
        Body::RunPause
        | Body::RunResume
        | Body::RunForget
        | Body::Usage { .. }
        | Body::ContextUsage(_)
        | Body::RunRequested(_)
        | Body::LaneUpdated(_)
        | Body::StepLog { .. } => Ok(()),
    }
}

fn check_task(task: &Task) -> Checked {
    id("task_id", Some(&task.task_id))?;
    // These may be empty: then they name nothing, and the routing rules say what follows.
    fits("to", task.to.as_deref(), ID_BYTES)?;
    fits("on_behalf_of", task.on_behalf_of.as_deref(), ID_BYTES)?;
    fits("home", task.home.as_deref(), ID_BYTES)?;
    fits("link_to", task.link_to.as_deref(), ID_BYTES)?;
    fits("goal", Some(&task.goal), TEXT_BYTES)?;
    fits("label", task.label.as_deref(), NAME_BYTES)?;
    let child_label = task.child.as_ref().map(|child| &*child.label);
    fits("child.label", child_label, NAME_BYTES)?;
    for (field, value) in [
        ("origin", &task.origin),
        ("constraints", &task.constraints),
        ("deadline", &task.deadline),
    ] {
        let json = value.as_ref().map(ToString::to_string);
        fits(field, json.as_deref(), TEXT_BYTES)?;
    }
    Ok(())
}

pub(crate) fn id(field: &'static str, id: Option<&str>) -> Checked {
    if id == Some("") {
        return Err(Refusal::Missing { field });
    }
    fits(field, id, ID_BYTES)
}

pub(crate) fn amount(what: &'static str, usd: Usd) -> Checked {
    if usd > AMOUNT {
        return Err(Refusal::TooCostly { what });
    }
    Ok(())
}

fn fits(field: &'static str, text: Option<&str>, limit: usize) -> Checked {
    match text.map(str::len) {
        Some(bytes) if bytes > limit => Err(Refusal::TooLong {
            field,
            bytes,
            limit,
        }),
        _ => Ok(()),
    }
}
