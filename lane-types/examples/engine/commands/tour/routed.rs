//! Joins the two meanings of "lane": a routed run executes on a `Parent` lane of the matrix.

use lane_types::durability::{Ending, Frame};
use lane_types::routing::event::{Autonomy, Notice, RunRequest, Task};
use lane_types::routing::handle::{Heard, Live, Routed, Run};
use lane_types::routing::{Event, Router, Usd};

use crate::ports::{Approval, Step};
use crate::runner::{Finished, run_lane};
use crate::{
    Fallible, adapters::Tokens, host::Host, model::Model, request::Request, turn::BuiltinLane,
};

const ROSTER: [&str; 4] = [
    r#""type":"person.added","person_id":"person""#,
    r#""type":"harness.added","harness_id":"lead","name":"Lead","owner":"person","autonomy":2"#,
    r#""type":"harness.added","harness_id":"eng","name":"Engineer","owner":"person","autonomy":2,"budget_usd":0.01"#,
    r#""type":"space.opened","space_id":"team","members":["person","lead"]"#,
];
const NANODOLLARS_PER_TOKEN: u128 = 100_000;

/// A lead routes a task to a specialist, whose turn follows `model`.
pub(crate) fn run(host: &Host, model: Model) -> Fallible<(Finished, Router)> {
    run_with(host, None, model)
}

fn run_with(host: &Host, autonomy: Option<Autonomy>, model: Model) -> Fallible<(Finished, Router)> {
    let mut router = Router::default();
    for fields in ROSTER {
        router.apply_json(format!(
            r#"{{"actor":{{"kind":"system","id":"host"}},{fields}}}"#
        ))?;
    }

    let (lead, started) = Run::start("lead", "team", "run_release", "Ship the release");
    router.apply(&started)?;
    let (sent, task) = lead.task(Task {
        autonomy,
        ..Task::to_specialist("lane_fix", "eng", "person", "Fix the test")
    });
    let Routed::Lane(lane) = sent.acknowledged(&router.apply(&task)?.ack)? else {
        return Err("the task was flattened".into());
    };

    // The specialist's run is one turn on a sub-session, whose site opens a handle on the run's id.
    let requested = router.unstarted().next().ok_or("no run was requested")?;
    let Some(Notice::RunRequested(request)) = requested.notice() else {
        return Err("that is no request".into());
    };
    let (specialist, started) = Run::accept(&requested)?;
    router.apply(&started)?;
    let host = specialists_host(host, request);
    let finished = run_lane(
        Request::new(&host, specialist.id()),
        BuiltinLane::SubSession,
        model,
    )?;
    let news = router.apply(&ending(specialist, &finished.frame))?.events;

    // Finishing is not delivering: that takes the lead's word.
    if let Some(Heard::Completed(lane)) = news.first().map(|event| lane.hear(event)) {
        router.apply(&lane.delivered())?;
    }
    router.apply(&lead.complete("Reported on the fix", None).1)?;
    Ok((finished, router))
}

/// The specialist has ports of its own. The request decides its lane's `approval` and `budget`.
fn specialists_host(leads: &Host, request: &RunRequest) -> Host {
    let tokens = |usd: Usd| u64::try_from(usd.nanos() / NANODOLLARS_PER_TOKEN).unwrap_or(u64::MAX);
    Host {
        approval: match request.autonomy {
            Autonomy::Zero | Autonomy::One => Approval::Ask,
            Autonomy::Two | Autonomy::Three => Approval::Never,
        },
        cap: request.budget_usd.map(tokens).map(Tokens::new),
        ..Host::new(leads.records.clone())
    }
}

/// A frame always comes, so no routed lane is left running by a turn that died.
fn ending(run: Run<Live>, frame: &Frame<Step>) -> Event {
    let last_step = frame.transcript.last().map_or("", |step| &step.text);
    let (_ended, event) = match &frame.ending {
        Ending::Completed => run.complete(last_step, None),
        other => run.fail(other.to_string(), None),
    };
    event
}

#[cfg(test)]
mod tests {
    use lane_types::durability::{MemoryStore, Records};

    use super::*;
    use crate::model::Cue;

    fn summary(autonomy: Option<Autonomy>, pushes: usize) -> String {
        let host = Host::new(Records::new(MemoryStore::default()));
        let model = Model::following((0..pushes).map(|_| Cue::call("push")));
        let (_, router) = run_with(&host, autonomy, model).unwrap();
        router.run("run_fix").unwrap().summary().unwrap().into()
    }

    #[test]
    fn the_runs_autonomy_decides_whether_its_lane_asks_first() {
        assert_eq!(summary(None, 1), "asked the person whether to push");
        assert_eq!(summary(Some(Autonomy::Two), 1), "ran push");
    }

    #[test]
    fn the_runs_budget_stops_its_lane() {
        let summary = summary(Some(Autonomy::Two), 100);
        assert!(summary.contains("the budget is spent"), "{summary}");
    }
}
