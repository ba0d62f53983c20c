//! Joins the two meanings of "lane": a routed run executes on a `Parent` lane of the matrix.

use lane_types::durability::{Ending, Frame};
use lane_types::routing::event::Task;
use lane_types::routing::handle::{Heard, Live, Routed, Run};
use lane_types::routing::{Event, Router};

use crate::runner::{Finished, run_lane};
use crate::{Fallible, host::Host, model::Model, ports::Step, sites::Request, turn::BuiltinLane};

const ROSTER: [&str; 4] = [
    r#""type":"person.added","person_id":"person""#,
    r#""type":"harness.added","harness_id":"lead","name":"Lead","owner":"person","autonomy":2"#,
    r#""type":"harness.added","harness_id":"eng","name":"Engineer","owner":"person","autonomy":2"#,
    r#""type":"space.opened","space_id":"team","members":["person","lead"]"#,
];

/// A lead routes a task to a specialist, whose turn follows `model`.
pub(crate) fn run(host: &Host, model: Model) -> Fallible<(Finished, Router)> {
    let mut router = Router::default();
    for fields in ROSTER {
        router.apply_json(format!(
            r#"{{"actor":{{"kind":"system","id":"host"}},{fields}}}"#
        ))?;
    }

    let (lead, started) = Run::start("lead", "team", "run_release", "Ship the release");
    router.apply(&started)?;
    let (sent, task) = lead.task(Task::to_specialist(
        "lane_fix",
        "eng",
        "person",
        "Fix the test",
    ));
    let opened = router.apply(&task)?;
    let Routed::Lane(lane) = sent.acknowledged(&opened.ack)? else {
        return Err("the task was flattened".into());
    };

    // The specialist's run is one turn on a sub-session, recorded under the run's id.
    let accepted = opened.events.iter().find_map(|it| Run::accept(it).ok());
    let (specialist, started) = accepted.ok_or("the router requested no run")?;
    router.apply(&started)?;
    let request = Request::new(host, specialist.id());
    let finished = run_lane(request, BuiltinLane::SubSession, model)?;
    let news = router.apply(&ending(specialist, &finished.frame))?.events;

    // Finishing is not delivering: that takes the lead's word.
    if let Some(Heard::Completed(lane)) = news.first().map(|it| lane.hear(it)) {
        router.apply(&lane.delivered())?;
    }
    router.apply(&lead.complete("Reported on the fix", None).1)?;
    Ok((finished, router))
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
