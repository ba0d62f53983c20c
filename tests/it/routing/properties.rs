//! What must hold after every event of a seeded random history.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use lane_types::routing::event::{Body, Delivery, Scope, State};
use lane_types::routing::view::{LaneView, RunView};
use lane_types::routing::{Ack, Event, Outcome, Refusal, Router, RunId, Usd};

use super::random;

const SEEDS: u64 = 24;
const EVENTS: usize = 150;

struct Step {
    before: Router,
    event: Event,
    result: Result<Outcome, Refusal>,
    after: Router,
}

impl Step {
    /// The outcome, if the event took effect.
    fn applied(&self) -> Option<&Outcome> {
        self.result
            .as_ref()
            .ok()
            .filter(|outcome| !outcome.duplicate)
    }
}

fn histories() -> impl Iterator<Item = Vec<Step>> {
    (0..SEEDS).map(|seed| {
        // The test harness shows this only on failure, where the last line names the seed.
        println!("seed {seed}");
        let (mut rng, mut router) = (fastrand::Rng::with_seed(seed), random::router());
        let step = |_| {
            let (before, event) = (router.clone(), random::event(&mut rng, &router));
            let result = router.apply(&event);
            let after = router.clone();
            Step {
                before,
                event,
                result,
                after,
            }
        };
        (0..EVENTS).map(step).collect()
    })
}

fn steps() -> impl Iterator<Item = Step> {
    histories().flatten()
}

fn leads_above(run: RunView<'_>) -> impl Iterator<Item = RunView<'_>> {
    std::iter::successors(Some(run), |run| Some(run.as_lane()?.lead())).skip(1)
}

#[test]
fn the_histories_reach_every_reason_state_and_delivery() {
    let (mut reasons, mut standings, mut forgotten) = (HashSet::new(), HashSet::new(), 0);
    for step in steps() {
        if let Some(Ack::Flattened { reason }) = step.applied().map(|outcome| &outcome.ack) {
            reasons.insert(*reason);
        }
        standings.extend(
            step.after
                .lanes()
                .map(|lane| (lane.state(), lane.delivery())),
        );
        forgotten += step
            .before
            .lanes()
            .count()
            .saturating_sub(step.after.lanes().count());
    }
    assert_eq!(reasons.len(), 7, "{reasons:?}");
    assert_eq!(standings.len(), 8, "{standings:?}");
    assert!(forgotten > 0);
}

#[test]
fn depth_never_passes_3_and_autonomy_never_rises() {
    for step in steps() {
        for lane in step.after.lanes() {
            assert_eq!(lane.depth(), leads_above(lane.run()).count());
            assert!((1..=3).contains(&lane.depth()));
            assert!(lane.run().autonomy() <= lane.lead().autonomy());
        }
    }
}

#[test]
fn endings_never_move() {
    for step in steps() {
        for was in step.before.runs().filter(|run| !run.state().is_live()) {
            let Some(now) = step.after.run(was.id()) else {
                assert_eq!(step.event.body, Body::RunForget);
                continue;
            };
            assert_eq!((was.state(), was.summary()), (now.state(), now.summary()));
            let [was, now] = [was, now].map(|run| run.as_lane().map(LaneView::delivery));
            assert!(was == now || was == Some(Delivery::QueuedToLead));
        }
    }
}

#[test]
fn no_live_lane_is_left_under_a_cancelled_run() {
    for step in steps() {
        for lane in step.after.lanes().filter(|lane| lane.state().is_live()) {
            assert!(leads_above(lane.run()).all(|lead| lead.state() != State::Cancelled));
        }
    }
}

#[test]
fn totals_equal_a_naive_sum() {
    for history in histories() {
        let mut own = BTreeMap::<RunId, Usd>::new();
        for step in history {
            let reported = match step.event.body {
                Body::Usage { scope, cost } => cost.map(|cost| (scope, cost.usd)),
                Body::RunCompleted { cost, .. } | Body::RunFailed { cost, .. } => {
                    cost.map(|cost| (Scope::Run, cost.usd))
                }
                _ => None,
            };
            if let (Some((scope, usd)), Some(_)) = (reported, step.applied()) {
                let total = own.entry(step.event.run_id.clone().unwrap()).or_default();
                *total = if scope == Scope::Run {
                    usd
                } else {
                    *total + usd
                };
            }
            own.retain(|id, _| step.after.run(id).is_some());

            let cost = |run: RunView<'_>| own.get(run.id()).copied().unwrap_or_default();
            for run in step.after.runs() {
                let is_below =
                    |other: &RunView<'_>| leads_above(*other).any(|lead| lead.id() == run.id());
                assert_eq!(run.cost().usd, cost(run));
                assert_eq!(
                    run.lanes_cost(),
                    step.after.runs().filter(is_below).map(cost).sum()
                );
            }
        }
    }
}

#[test]
fn news_goes_once_to_each_linked_space_on_a_change_and_not_otherwise() {
    for step in steps() {
        let mut expected = BTreeSet::new();
        for lane in step.after.lanes() {
            let was = step
                .before
                .lane(lane.id())
                .map(|was| (was.state(), was.delivery()));
            if was != Some((lane.state(), lane.delivery())) {
                expected.extend(lane.linked_into().map(|space| (lane.id(), space)));
            }
        }
        for event in step.result.iter().flat_map(|outcome| &outcome.events) {
            if let Body::LaneUpdated(news) = &event.body {
                assert!(expected.remove(&(&news.lane_id, event.space_id.as_ref().unwrap())));
            }
        }
        assert_eq!(expected, BTreeSet::new());
    }
}

/// `Debug` shows the indexes and totals too, which a snapshot leaves out.
#[test]
fn a_refusal_or_a_duplicate_changes_nothing() {
    for step in steps().filter(|step| step.applied().is_none()) {
        assert_eq!(
            format!("{:?}", step.before),
            format!("{:?}", step.after),
            "{:?}",
            step.event
        );
        assert!(step.result.iter().all(|outcome| outcome.events.is_empty()));
    }
}

#[test]
fn replaying_the_logged_inputs_equals_live() {
    for history in histories() {
        let mut replay = random::router();
        for step in history.iter().filter(|step| step.applied().is_some()) {
            let logged = serde_json::to_string(&step.event).unwrap();
            assert_eq!(replay.apply_json(logged), step.result);
        }
        assert_eq!(replay.snapshot(), history[EVENTS - 1].after.snapshot());
    }
}

#[test]
fn a_restored_router_goes_on_as_the_live_one() {
    for history in histories() {
        for stretch in history.chunks(15) {
            let mut restored = Router::restore(&stretch[0].before.snapshot()).unwrap();
            for step in stretch {
                assert_eq!(restored.apply(&step.event), step.result);
            }
            let live = &stretch[stretch.len() - 1].after;
            assert_eq!(restored.snapshot(), live.snapshot());
            assert_eq!(restored.tree().to_string(), live.tree().to_string());
        }
    }
}

#[test]
fn every_emitted_event_reads_back_from_its_json() {
    for event in steps()
        .flat_map(|step| step.result)
        .flat_map(|outcome| outcome.events)
    {
        assert_eq!(
            Event::from_json(serde_json::to_string(&event).unwrap()),
            Ok(event)
        );
    }
}
