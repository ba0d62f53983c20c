//! Runs a turn and reads what it left: as its parent, as its supervisor, or as the lane itself.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use lane_types::durability::{Ending, Error, Frame, Handle, MemoryStore, Records};
use lane_types::{ForkError, ResolveError};

use crate::model::{Cue, Model, Reply};
use crate::turn::{self, BuiltinLane};
use crate::{Fallible, host::Host, opening, ports::Step, request::Request, turn_loop};

const MAX_ATTEMPTS: usize = 3;
const HAS_HANDLE: &str = "every lane declares a resume handle";

/// A turn that has ended.
pub(crate) struct Finished {
    /// The capabilities that it really held.
    pub(crate) held: Vec<&'static str>,
    pub(crate) frame: Frame<Step>,
    pub(crate) forks: Vec<Finished>,
}

/// Runs a turn on a builtin lane, through `resolve`.
pub(crate) fn run_lane(
    request: Request<'_>,
    lane: BuiltinLane,
    model: Model,
) -> Fallible<Finished> {
    match turn::resolve(&request, lane) {
        Ok(assembly) => run_assembly(request.host, assembly, model),
        Err(ResolveError::NeedsParent { .. }) => run_under_a_lead(&request, model),
        Err(error) => Err(error.into()),
    }
}

/// Runs the loop, outlives a panic in it, and collects the terminal frame.
pub(crate) fn run_assembly(
    host: &Host,
    assembly: turn::Assembly<'_>,
    model: Model,
) -> Fallible<Finished> {
    let (held, handle) = assembly.into_parts();
    let mut handle = handle.expect(HAS_HANDLE);
    let reader = handle.reader();

    // However a child ends, its parent gets a frame to report from, and carries on.
    let mut forks = Vec::new();
    let fork = |key: &str, model| {
        let assembly = match Request::new(host, key).fork(&held) {
            Err(error) if error.is::<ForkError<BuiltinLane>>() => return Ok(error.to_string()),
            assembly => assembly?,
        };
        let child = run_assembly(host, assembly, model)?;
        let report = format!("its fork reported {child}");
        forks.push(child);
        Ok(report)
    };
    let turn = AssertUnwindSafe(|| turn_loop::run(&held, handle, model, fork));
    // A panic needs no handling here: the handle made it the frame's ending.
    panic::catch_unwind(turn).unwrap_or(Ok(()))?;

    let held = held.names();
    let frame = reader.wait().map_err(Error::from)?;
    Ok(Finished { held, frame, forks })
}

/// Runs a worker once, from the steps that its job has so far. `None` if the job has completed.
pub(crate) fn dispatch(
    host: &Host,
    lane: BuiltinLane,
    key: &str,
    model_after: impl FnOnce(&Handle<Step>) -> Model,
) -> Fallible<Option<Finished>> {
    let request = Request {
        is_supervised: true,
        ..Request::new(host, key)
    };
    let assembly = match turn::resolve(&request, lane) {
        Err(ResolveError::Host(opening::Error::Completed)) => return Ok(None),
        Err(ResolveError::Host(opening::Error::Records(error))) => return Err(error.into()),
        assembly => assembly?,
    };
    let model = model_after(assembly.resume().expect(HAS_HANDLE));
    run_assembly(host, assembly, model).map(Some)
}

/// Runs a worker again until it completes or is stopped, or has had its attempts.
pub(crate) fn supervise(
    host: &Host,
    lane: BuiltinLane,
    key: &str,
    mut model_after: impl FnMut(&[Step]) -> Model,
) -> Fallible<Vec<Finished>> {
    let is_stopped = |attempt: &Finished| matches!(attempt.frame.ending, Ending::Stopped { .. });
    let mut attempts = Vec::new();
    while attempts.len() < MAX_ATTEMPTS
        && !attempts.last().is_some_and(is_stopped)
        && let Some(finished) =
            dispatch(host, lane, key, |handle| model_after(handle.transcript()))?
    {
        attempts.push(finished);
    }
    Ok(attempts)
}

/// A fork cannot run alone, so a lead makes it. That lead's own turn stays out of the store.
fn run_under_a_lead(fork: &Request<'_>, model: Model) -> Fallible<Finished> {
    let request = Request {
        records: &Records::new(MemoryStore::default()),
        ..Request::new(fork.host, "lead")
    };
    let key = fork.key.into();
    let script = [Cue::Reply(Reply::Fork { key, model })];
    let mut lead = run_lane(request, BuiltinLane::Lead, Model::following(script))?;
    Ok(lead.forks.pop().ok_or("the lead ended before it forked")?)
}

/// How it ended, in one line.
impl fmt::Display for Finished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Frame { attempt, steps, .. } = self.frame;
        let plural = if steps == 1 { "" } else { "s" };
        write!(
            f,
            "attempt {attempt}, {steps} step{plural}, {}",
            self.frame.ending
        )
    }
}
