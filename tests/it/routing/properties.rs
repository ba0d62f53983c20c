//! What must hold after every event of a seeded random history.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use lane_types::routing::event::{Actor, Body, Delivery, LaneUpdate, Notice, Scope, State};
use lane_types::routing::view::{LaneView, RunView};
use lane_types::routing::{Ack, Event, Router, RunId, Usd};

use super::history::{EVENTS, histories, leads_above, steps};
use super::random;

#[test]
fn the_histories_reach_every_reason_state_and_delivery() {
    let (mut reasons, mut standings, mut forgotten) = (HashSet::new(), HashSet::new(), 0);
    for step in steps() {
        if let Some(Ack::Flattened { reason, .. }) = step.applied().map(|outcome| &outcome.ack) {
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
fn the_histories_apply_every_brake_to_some_effect() {
    let mut seen = BTreeSet::new();
    for step in steps() {
        let event = serde_json::json!(step.event);
        match &step.result {
            Ok(outcome) if outcome.events.is_empty() => continue,
            Ok(_) => seen.insert(format!("{} {}", step.event.actor.kind, event["type"])),
            Err(refusal) => seen.insert(serde_json::json!(refusal)["code"].to_string()),
        };
    }
    let from_system =
        "run.cancel run.failed run.pause lane.delivery_failed harness.removed space.closed";
    let from_system = from_system
        .split(' ')
        .map(|kind| format!("system {kind:?}"));
    let others = [
        r#"harness "approval.withdrawn""#,
        r#""key_reused""#,
        r#""space_closed""#,
    ];
    for expected in from_system.chain(others.map(Into::into)) {
        assert!(seen.contains(&expected), "{expected} is not in {seen:#?}");
    }
}

#[test]
fn a_task_is_acknowledged_only_as_its_own_lane() {
    let mut duplicates = 0;
    for step in steps() {
        let (Body::Task(task), Ok(outcome)) = (&step.event.body, &step.result) else {
            continue;
        };
        if let Ack::Opened { lane_id, .. } = &outcome.ack {
            let lane = step.after.lane(lane_id).unwrap();
            assert_eq!(*lane_id, task.task_id);
            assert_eq!(Some(lane.lead().id()), step.event.run_id.as_ref());
            assert_eq!(Some(lane.person().id), task.on_behalf_of.as_ref());
            duplicates += usize::from(outcome.duplicate);
        }
    }
    assert!(duplicates > 0);
}

#[test]
fn no_tree_passes_its_limit() {
    let mut fullest = 0;
    for step in steps() {
        let mut live = BTreeMap::<_, usize>::new();
        for lane in step.after.lanes().filter(|lane| lane.state().is_live()) {
            *live
                .entry(leads_above(lane.run()).last().unwrap().id())
                .or_default() += 1;
        }
        fullest = live.into_values().fold(fullest, usize::max);
    }
    assert_eq!(fullest, random::router().settings().max_tree_lanes);
}

#[test]
fn a_lane_counts_and_lists_the_asks_on_it_and_below_it() {
    for step in steps() {
        for lane in step.after.lanes() {
            let id = lane.run().id();
            let naive: BTreeSet<_> = (step.after.runs())
                .filter(|run| run.id() == id || leads_above(*run).any(|lead| lead.id() == id))
                .flat_map(|run| run.asks().map(move |ask| (run.id(), ask)))
                .collect();
            assert_eq!(lane.news().open_asks, naive.len());
            assert_eq!(
                naive,
                lane.asks().map(|open| (open.run_id, open.ask)).collect()
            );
        }
    }
}

#[test]
fn nothing_waits_on_a_harness_that_is_gone() {
    for step in steps() {
        let live = || step.after.runs().filter(|run| run.state().is_live());
        let leads =
            (live().filter_map(RunView::as_lane).chain(step.after.owed())).map(LaneView::lead);
        for run in live().chain(leads) {
            assert!(step.after.participant(run.harness()).is_some(), "{run:?}");
        }
    }
}

#[test]
fn the_host_alone_can_always_empty_the_router() {
    for history in histories() {
        let mut router = Router::clone(&history[EVENTS - 1].after);
        let runs: Vec<_> = router.runs().map(|run| run.id().clone()).collect();
        let mut send = |body, run: &RunId| {
            let _ = router.apply(&Event::new(Actor::system("host"), body).on_run(run.clone()));
        };
        for run in runs.iter().rev() {
            send(Body::RunCancel { reason: None }, run);
            if let Some(lane) = history[EVENTS - 1].after.run(run).unwrap().as_lane() {
                let lane_id = lane.id().clone();
                send(Body::LaneDeliveryFailed { lane_id }, run);
            }
            send(Body::RunForget, run);
        }
        assert_eq!(router.runs().count(), 0);
    }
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
        let (mut own, mut forgotten) =
            (BTreeMap::<RunId, Usd>::new(), BTreeMap::<RunId, Usd>::new());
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
            for gone in step
                .before
                .runs()
                .filter(|run| step.after.run(run.id()).is_none())
            {
                let cost = own.remove(gone.id()).unwrap_or_default();
                for lead in leads_above(gone) {
                    let total = forgotten.entry(lead.id().clone()).or_default();
                    *total = *total + cost;
                }
            }
            forgotten.retain(|id, _| step.after.run(id).is_some());

            let cost = |run: RunView<'_>| own.get(run.id()).copied().unwrap_or_default();
            for run in step.after.runs() {
                let is_below =
                    |other: &RunView<'_>| leads_above(*other).any(|lead| lead.id() == run.id());
                assert_eq!(run.cost().usd, cost(run));
                assert_eq!(
                    run.lanes_cost(),
                    (step.after.runs().filter(is_below).map(cost))
                        .chain(forgotten.get(run.id()).copied())
                        .sum()
                );
            }
        }
    }
}

#[test]
fn news_goes_once_to_each_linked_space_on_a_change_and_not_otherwise() {
    let standing = |news: &LaneUpdate| (news.state, news.delivery, news.open_asks);
    for history in histories() {
        let mut closed = BTreeSet::new();
        for step in history {
            let mut expected = BTreeMap::new();
            for lane in step.after.lanes() {
                let now = standing(&lane.news());
                if step.before.lane(lane.id()).map(|was| standing(&was.news())) != Some(now) {
                    let open = lane.linked_into().filter(|space| !closed.contains(*space));
                    expected.extend(open.map(|space| ((lane.id(), space), now)));
                }
            }
            // These end one run after another, and the lanes above hear of each.
            let ends_many = matches!(
                step.event.body,
                Body::HarnessRemoved { .. } | Body::SpaceClosed
            );
            let closing = step
                .event
                .space_id
                .as_ref()
                .filter(|_| step.event.body == Body::SpaceClosed);
            let (mut last, mut opened) = (BTreeMap::new(), Vec::new());
            for event in step
                .applied()
                .iter()
                .flat_map(|outcome| &outcome.events)
                .chain(step.applied().map(|_| &step.event))
            {
                let space = event.space_id.as_ref();
                match &event.body {
                    Body::Notice(Notice::LaneUpdated(news)) => {
                        let place = (&news.lane_id, space.unwrap());
                        assert!(last.insert(place, standing(news)).is_none() || ends_many);
                    }
                    Body::SpaceOpened { .. } => opened.extend(space),
                    _ => {}
                }
            }
            // A lane may hear in the closing space just before it loses its link to it.
            last.retain(|place, _| expected.contains_key(place) || Some(place.1) != closing);
            assert_eq!(last, expected, "{:?}", step.event);
            closed.retain(|space| !opened.contains(&space));
            closed.extend(step.applied().and(closing).cloned());
        }
    }
}

#[test]
fn checking_changes_nothing_and_foretells_the_outcome() {
    for stretch in histories().flat_map(|history| history.chunks(15)) {
        let mut router = Router::clone(&stretch[0].before);
        let is_new = router
            .check(&stretch[0].event)
            .map(|checked| checked.is_new());
        assert_eq!(
            is_new,
            stretch[0].result.clone().map(|outcome| !outcome.duplicate)
        );
        for step in stretch {
            drop(router.check(&step.event));
        }
        assert_eq!(format!("{router:?}"), format!("{:?}", stretch[0].before));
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
        .flat_map(|step| &step.result)
        .flat_map(|outcome| &outcome.events)
    {
        assert_eq!(
            Event::from_json(serde_json::to_string(&event).unwrap()),
            Ok(event.clone())
        );
    }
}
