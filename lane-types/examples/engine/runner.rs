//! Runs a turn and reads what it left: as its parent, as its supervisor, or as the lane itself.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use lane_types::durability::{Ending, Found, Frame, MemoryStore, Records};
use lane_types::{ForkError, ResolveError};

use crate::model::{Cue, Model, Reply};
use crate::turn::{self, BuiltinLane, Durability};
use crate::{Fallible, host::Host, ports::Step, sites::Request, turn_loop};

const MAX_ATTEMPTS: usize = 3;

/// A turn that has ended.
pub(crate) struct Finished {
    /// The capabilities that it really held.
    pub(crate) held: Vec<&'static str>,
    pub(crate) frame: Frame<Step>,
    pub(crate) forks: Vec<Finished>,
}

/// Runs a turn on a builtin lane, through `resolve`.
pub(crate) fn run_lane(
    mut request: Request<'_>,
    lane: BuiltinLane,
    model: Model,
) -> Fallible<Finished> {
    match turn::resolve(&mut request, lane) {
        Ok(assembly) => run_assembly(request, assembly, model),
        Err(ResolveError::NeedsParent { .. }) => run_under_a_lead(&request, model),
        Err(error) => Err(error.into()),
    }
}

/// Runs the loop, outlives a panic in it, and collects the terminal frame.
pub(crate) fn run_assembly(
    request: Request<'_>,
    assembly: turn::Assembly<'_>,
    model: Model,
) -> Fallible<Finished> {
    let (held, durability) = assembly.into_parts();
    let handle = match durability.expect("every lane declares a resume handle") {
        Durability::Own(point) => point.into_any(),
        Durability::Parent(writer) => writer.into_any(),
        Durability::Redispatch(writer) => writer.into_any(),
    };
    let attempt = handle.attempt();

    // However a child ends, its parent gets a frame to report from, and carries on.
    let mut forks = Vec::new();
    let fork = |key: &str, model| {
        let mut request = Request::new(request.host, key);
        let assembly = match request.fork(&held) {
            Err(error) if error.is::<ForkError<BuiltinLane>>() => return Ok(error.to_string()),
            assembly => assembly?,
        };
        let child = run_assembly(request, assembly, model)?;
        let report = format!("its fork reported {child}");
        forks.push(child);
        Ok(report)
    };
    let turn = AssertUnwindSafe(|| turn_loop::run(&held, handle, model, fork));
    // A panic needs no handling here: the handle made it the frame's ending.
    panic::catch_unwind(turn).unwrap_or(Ok(()))?;

    let frame = match request.reader {
        Some(reader) => reader.wait()?,
        None => match request.records.frame(request.key, attempt)? {
            Found::Ended(frame) => frame,
            Found::Absent | Found::Running(_) => return Err("the turn left no frame".into()),
        },
    };
    let held = held.names();
    Ok(Finished { held, frame, forks })
}

/// Runs a worker again, from its last frame, until it completes or is stopped.
///
/// The first frame may come from the store, left by a process that was killed.
pub(crate) fn supervise(
    host: &Host,
    lane: BuiltinLane,
    key: &str,
    mut model_after: impl FnMut(&[Step]) -> Model,
) -> Fallible<Vec<Finished>> {
    let is_over = |ending: &Ending| matches!(ending, Ending::Completed | Ending::Stopped { .. });
    let left_behind = match host.records.latest(key)? {
        Found::Ended(frame) if !is_over(&frame.ending) => Some(frame),
        _ => None,
    };
    let mut attempts: Vec<Finished> = Vec::new();
    while attempts.len() < MAX_ATTEMPTS {
        let seed = attempts.last().map(|it| &it.frame).or(left_behind.as_ref());
        if seed.is_some_and(|frame| is_over(&frame.ending)) {
            break;
        }
        let model = model_after(seed.map_or(&[], |frame| &frame.transcript));
        let request = Request {
            seed,
            ..Request::new(host, key)
        };
        attempts.push(run_lane(request, lane, model)?);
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
