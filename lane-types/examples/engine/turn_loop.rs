//! The one turn loop. It knows capabilities, and nothing of lanes.

use lane_types::durability::{Error, Handle};

use crate::model::{Model, Outage, Reply};
use crate::ports::{
    Approval, Approvals, Budget, Fallback, Halt, Hooks, Outcomes, Steering, Step, Verdict,
};
use crate::{Fallible, turn::TurnCapabilities};

const BYTES_PER_TOKEN: usize = 4;

/// Runs one turn. `fork` runs a child to its end, and says how that went.
///
/// An early return or a panic drops `handle`, which records that as the ending.
pub(crate) fn run(
    capabilities: &TurnCapabilities<'_>,
    mut handle: Handle<Step>,
    mut model: Model,
    mut fork: impl FnMut(&str, Model) -> Fallible<String>,
) -> Fallible<()> {
    // No `..`, so a new capability fails to build until the loop does something with it.
    let &TurnCapabilities {
        first_model,
        gate,
        steering,
        hooks,
        hook_approvals,
        calibration,
        bus,
        outcomes,
        fallback,
        requery,
        halt,
        completion_gate,
        budget,
        approval,
        web,
        sandbox,
    } = capabilities;

    loop {
        if let Some(gate) = gate {
            gate.wait_while_paused();
        }
        if let Some(reason) = halt.and_then(Halt::reason) {
            return Ok(handle.stop(reason)?);
        }
        if budget.is_some_and(Budget::is_spent) {
            return Ok(handle.stop("the budget is spent")?);
        }
        let heard = steering
            .map(Steering::take_instructions)
            .unwrap_or_default();

        let text = match ask(&mut model, first_model, outcomes, fallback) {
            Err(Outage) => return Ok(handle.fail("no model answered")?),
            Ok(Reply::GiveUp(reason)) => return Ok(handle.stop(reason)?),
            Ok(Reply::Call(tool)) if sandbox.is_some_and(|sandbox| !sandbox.allows(tool)) => {
                format!("the sandbox refused {tool}")
            }
            Ok(Reply::Call(tool @ "push")) if approval == Approval::Ask => {
                format!("asked the person whether to {tool}")
            }
            Ok(Reply::Call(tool)) => call(tool, hooks, hook_approvals),
            Ok(Reply::Browse(page)) if web => format!("fetched {page}"),
            Ok(Reply::Browse(page)) => format!("may not fetch {page}"),
            Ok(Reply::Fork { key, model }) => fork(&key, model)?,
            Ok(Reply::Fetch(topic)) => match requery {
                Some(requery) => format!("found {}", requery.fetch(topic)),
                None => format!("could not look up {topic}"),
            },
            Ok(Reply::Done) => {
                let objection =
                    completion_gate.and_then(|gate| gate.objection(handle.transcript()));
                match objection {
                    Some(objection) => format!("not done: {objection}"),
                    None => return Ok(handle.complete()?),
                }
            }
        };

        let estimate = text.len().div_ceil(BYTES_PER_TOKEN) as u64;
        let tokens = calibration.map_or(estimate, |calibration| calibration.correct(estimate));
        if let Some(budget) = budget {
            budget.spend(tokens);
        }
        let step = Step {
            heard,
            text,
            tokens,
        };
        handle.commit(step).map_err(Error::from)?;
        // After the commit, so that no observer hears of a step that could be lost.
        if let Some(bus) = bus
            && let Some(step) = handle.transcript().last()
        {
            bus.publish(step);
        }
        if let Some(window) = model.window
            && let Some(excess @ 1..) = handle.transcript().len().checked_sub(window)
        {
            let kept = handle.transcript()[excess..].to_vec();
            handle.replace(kept).map_err(Error::from)?;
        }
    }
}

/// Asks one model after another until one answers.
fn ask(
    model: &mut Model,
    first: &'static str,
    outcomes: Option<&dyn Outcomes>,
    fallback: Option<&dyn Fallback>,
) -> Result<Reply, Outage> {
    let mut name = first;
    loop {
        let reply = model.reply();
        if let Some(outcomes) = outcomes {
            outcomes.record(name, reply.is_ok());
        }
        if reply.is_ok() {
            return reply;
        }
        name = fallback
            .and_then(|fallback| fallback.after(name))
            .ok_or(Outage)?;
    }
}

/// Calls a tool, if the hooks allow it.
fn call(tool: &str, hooks: Option<&dyn Hooks>, approvals: Option<&dyn Approvals>) -> String {
    match hooks.map_or(Verdict::Allow, |hooks| hooks.before_tool(tool)) {
        Verdict::Allow => {}
        Verdict::Ask if approvals.is_some_and(|approvals| approvals.approves(tool)) => {}
        Verdict::Ask => return format!("nobody approved {tool}"),
        Verdict::Deny => return format!("a hook refused {tool}"),
    }
    match hooks.and_then(|hooks| hooks.after_tool(tool)) {
        Some(remark) => format!("ran {tool}, and {remark}"),
        None => format!("ran {tool}"),
    }
}
