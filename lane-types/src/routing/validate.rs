//! Refuses an event that is past one of the [limits](super::limits).

use super::event::{Assignee, Body, Event, PassedOn, Task};
use super::limits::{AMOUNT, ID_BYTES, NAME_BYTES, TEXT_BYTES};
use super::{Refusal, Usd};

pub(super) fn event(event: &Event) -> Result<(), Refusal> {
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
            for member in members {
                id("members", Some(member))?;
            }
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
    if let Some(json) = task.passed_on()
        && let Err(error) = serde_json::from_str::<PassedOn>(&json)
    {
        return Err(Refusal::Malformed {
            problem: format!("`origin`, `constraints` or `deadline` cannot be read back: {error}"),
        });
    }
    Ok(())
}

pub(super) fn id(field: &'static str, id: Option<&str>) -> Result<(), Refusal> {
    if id == Some("") {
        return Err(Refusal::Missing { field });
    }
    fits(field, id, ID_BYTES)
}

pub(super) fn amount(what: &'static str, usd: Usd) -> Result<(), Refusal> {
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
