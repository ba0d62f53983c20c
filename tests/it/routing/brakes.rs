//! What the brakes promise, after every event of a seeded random history.

use std::collections::{BTreeMap, BTreeSet};

use lane_types::routing::event::{ActorKind, Body, State};
use lane_types::routing::view::RunView;
use lane_types::routing::{Refusal, Router, RunId};

use super::history::{Step, histories, leads_above, steps};

fn live_runs(router: &Router) -> impl Iterator<Item = RunView<'_>> {
    router.runs().filter(|run| run.state().is_live())
}

fn is_at_or_below(run: RunView<'_>, top: &RunId) -> bool {
    run.id() == top || leads_above(run).any(|lead| lead.id() == top)
}

fn names_an_ended_run(step: &Step) -> bool {
    let named = step
        .event
        .run_id
        .as_ref()
        .and_then(|id| step.before.run(id));
    named.is_some_and(|run| !run.state().is_live())
}

fn is_a_brake(body: &Body) -> bool {
    matches!(
        body,
        Body::RunCancel { .. } | Body::RunPause | Body::RunResume
    )
}

#[test]
fn a_brake_is_refused_as_ended_only_if_its_whole_tree_has_ended() {
    let mut refused = 0;
    for step in steps().filter(|step| is_a_brake(&step.event.body)) {
        if let Err(Refusal::Ended { run_id, .. }) = &step.result {
            assert!(!live_runs(&step.before).any(|run| is_at_or_below(run, run_id)));
            refused += 1;
        }
    }
    assert!(refused > 0);
}

#[test]
fn a_cancel_stops_its_whole_tree_and_nothing_else() {
    let mut below_ended_runs = 0;
    for step in steps().filter(|step| step.applied().is_some()) {
        let (Body::RunCancel { .. }, Some(top)) = (&step.event.body, &step.event.run_id) else {
            continue;
        };
        for run in live_runs(&step.before) {
            let now = step.after.run(run.id()).unwrap().state();
            if is_at_or_below(run, top) {
                assert_eq!(now, State::Cancelled);
            } else {
                assert_eq!(now, run.state());
            }
        }
        below_ended_runs += usize::from(names_an_ended_run(step));
    }
    assert!(below_ended_runs > 0);
}

#[test]
fn nothing_is_live_at_or_below_a_run_of_a_closed_space() {
    for step in steps().filter(|step| step.applied().is_some()) {
        let (Body::SpaceClosed, Some(closed)) = (&step.event.body, &step.event.space_id) else {
            continue;
        };
        for run in step.before.runs() {
            let sent_from = run.as_lane().and_then(|lane| lane.linked_into().next());
            if run.space() == closed || sent_from == Some(closed) {
                assert!(!live_runs(&step.after).any(|live| is_at_or_below(live, run.id())));
            }
        }
    }
}

#[test]
fn a_run_is_paused_exactly_while_a_pause_on_it_or_above_it_stands() {
    let mut held_twice = 0;
    let mut held_by_an_ended_run = 0;
    for history in histories() {
        let mut pauses = BTreeSet::new();
        for step in history {
            match (&step.event.body, &step.event.run_id, step.applied()) {
                (Body::RunPause, Some(id), Some(_)) => _ = pauses.insert(id),
                (Body::RunResume, Some(id), Some(_)) => _ = pauses.remove(id),
                _ => {}
            }
            pauses.retain(|id| step.after.run(id).is_some());

            for run in live_runs(&step.after) {
                let upwards = [run].into_iter().chain(leads_above(run));
                let holding: Vec<_> = upwards.filter(|up| pauses.contains(up.id())).collect();
                assert_eq!(run.paused_by(), holding.first().map(|paused| paused.id()));
                let waits = !holding.is_empty() || run.asks().next().is_some();
                assert_eq!(run.state() == State::Waiting, waits);
                held_twice += usize::from(holding.len() > 1);
                held_by_an_ended_run += holding.iter().filter(|up| !up.state().is_live()).count();
            }
        }
    }
    assert!(held_twice > 0 && held_by_an_ended_run > 0);
}

#[test]
fn no_lane_opens_under_a_pause() {
    let mut refused = 0;
    for step in steps().filter(|step| matches!(step.event.body, Body::Task(_))) {
        let lead = step
            .event
            .run_id
            .as_ref()
            .and_then(|id| step.before.run(id));
        let pause = lead.and_then(RunView::paused_by);
        if let Err(Refusal::Paused { paused_by, .. }) = &step.result {
            assert_eq!(pause, Some(paused_by));
            refused += 1;
        }
        assert!(pause.is_none() || step.applied().is_none());
    }
    assert!(refused > 0);
}

#[derive(Debug, PartialEq)]
enum Told {
    Pause,
    Resume,
    Cancelled,
    Failed,
}

/// What the harness of a run that was live must hear, since it did not do this itself.
fn must_hear(was: RunView<'_>, step: &Step) -> Option<Told> {
    let now = step.after.run(was.id()).unwrap();
    match (now.state(), was.paused_by(), now.paused_by()) {
        (State::Cancelled, ..) => Some(Told::Cancelled),
        (State::Failed, ..) if step.event.actor.kind == ActorKind::System => Some(Told::Failed),
        (State::Waiting, None, Some(_)) => Some(Told::Pause),
        (State::Running | State::Waiting, Some(_), None) => Some(Told::Resume),
        _ => None,
    }
}

#[test]
fn each_harness_hears_once_in_its_own_space_that_it_must_stop_or_may_go_on() {
    for step in steps() {
        let mut heard = BTreeMap::new();
        for event in step.applied().iter().flat_map(|outcome| &outcome.events) {
            let told = match event.body {
                Body::RunPause => Told::Pause,
                Body::RunResume => Told::Resume,
                Body::RunCancel { .. } => Told::Cancelled,
                Body::RunFailed { .. } => Told::Failed,
                _ => continue,
            };
            let place = (
                event.run_id.as_ref().unwrap(),
                event.space_id.as_ref().unwrap(),
            );
            assert_eq!(heard.insert(place, told), None);
        }
        let expected: BTreeMap<_, _> = live_runs(&step.before)
            .filter_map(|run| Some(((run.id(), run.space()), must_hear(run, step)?)))
            .collect();
        assert_eq!(heard, expected, "{:?}", step.event);
    }
}
