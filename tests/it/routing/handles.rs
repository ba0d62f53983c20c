//! The typestate handles against a real router, races included. `ui-tests` has the wrong orders.

use lane_types::routing::event::{
    Actor, Ask, ContextUsage, Delivery, FlattenReason, Scope, State, Task,
};
use lane_types::routing::handle::{Heard, Lane, Live, Routed, Run, WrongAck};
use lane_types::routing::{Ack, Cost, Event, Refusal, Router, Usd, limits};
use static_assertions::{assert_impl_all, assert_not_impl_any};

use super::script::{play, router_after, send};

assert_impl_all!(Router: Send, Sync);
assert_impl_all!(Run<Live>: Send, Sync);
assert_not_impl_any!(Run<Live>: Clone);
assert_not_impl_any!(Lane<Live>: Clone);
assert_not_impl_any!(Lane<lane_types::routing::handle::Completed>: Clone);

fn cents(cents: u64) -> Cost {
    Usd::from_cents(cents).into()
}

fn for_eng(id: &str) -> Task {
    Task::to_specialist(id, "eng", "ada", "Fix")
}

fn start() -> (Router, Run<Live>) {
    let mut router = router_after("");
    let (lead, started) = Run::start("lead", "team", "run_1", "Ship");
    router.apply(&started).unwrap();
    (router, lead)
}

/// Both ends of a new lane. What the specialist gets has been through JSON, as over a network.
fn open(router: &mut Router, lead: &Run<Live>, task: Task) -> (Lane<Live>, Run<Live>) {
    let (sent, event) = lead.task(task);
    let outcome = router.apply(&event).unwrap();
    let Ok(Routed::Lane(lane)) = sent.acknowledged(&outcome.ack) else {
        panic!("{outcome:?}");
    };
    let received: Vec<Event> = serde_json::from_value(serde_json::json!(outcome.events)).unwrap();
    let (run, started) = received
        .iter()
        .find_map(|event| Run::accept(event).ok())
        .unwrap();
    assert_eq!(router.apply(&started).unwrap().events, []);
    assert_eq!(lane.run_id(), run.id());
    (lane, run)
}

fn news(router: &mut Router, event: &Event) -> Event {
    router.apply(event).unwrap().events.pop().unwrap()
}

#[test]
fn a_lane_goes_from_its_task_to_its_delivery() {
    let (mut router, lead) = start();
    let (lane, run) = open(&mut router, &lead, for_eng("lane_a"));
    let Heard::Unchanged(lane) = lane.hear(&news(&mut router, &run.ask_question("q"))) else {
        panic!("waiting is no ending");
    };
    let context = ContextUsage {
        used_tokens: 1,
        limit_tokens: 2,
    };
    for event in [
        run.request_approval("p"),
        run.context_usage(context),
        run.usage(Scope::Step, cents(1)),
    ] {
        router.apply(&event).unwrap();
    }
    let view = router.run("run_a").unwrap();
    assert_eq!(
        (view.asks().count(), view.context(), view.cost()),
        (2, Some(context), cents(1))
    );

    let (run, completed) = run.complete("Fixed", Some(cents(3)));
    let Heard::Completed(lane) = lane.hear(&news(&mut router, &completed)) else {
        panic!("it completed");
    };
    assert_eq!(lane.summary(), "Fixed");
    router.apply(&lane.delivered()).unwrap();
    router
        .apply(&run.late_usage(Scope::Step, cents(4)))
        .unwrap();
    assert_eq!(
        router.lane("lane_a").unwrap().delivery(),
        Delivery::Delivered
    );
    assert_eq!(
        router.run("run_1").unwrap().lanes_cost(),
        Usd::from_cents(7)
    );
}

#[test]
fn a_direct_completion_or_a_failure_leaves_nothing_to_deliver() {
    let (mut router, lead) = start();
    let (direct, told) = open(&mut router, &lead, for_eng("lane_a"));
    let (failed, broke) = open(&mut router, &lead, for_eng("lane_b"));
    for (lane, ending, expected) in [
        (
            direct,
            told.complete_directly("Told", None).1,
            (State::Completed, Delivery::Direct),
        ),
        (
            failed,
            broke.fail("Broke", None).1,
            (State::Failed, Delivery::Failed),
        ),
    ] {
        let Heard::Settled(lane) = lane.hear(&news(&mut router, &ending)) else {
            panic!("nothing is owed");
        };
        assert_eq!((lane.news().state, lane.news().delivery), expected);
    }
}

#[test]
fn the_leads_harness_drives_a_child_and_that_childs_child() {
    let (mut router, lead) = start();
    let (_, child) = open(
        &mut router,
        &lead,
        Task::to_child("lane_a", "Scout", "ada", "Look"),
    );
    let (_, below) = open(
        &mut router,
        &child,
        Task::to_child("lane_b", "Cub", "ada", "Dig"),
    );
    let (_, completed) = below.complete("Dug", None);
    assert_eq!(completed.actor, Actor::harness("lead"));
    router.apply(&completed).unwrap();
    assert_eq!(router.lane("lane_b").unwrap().heading(), "Scout → Cub");
}

#[test]
fn a_cancel_that_loses_the_race_is_refused_and_the_result_is_still_owed() {
    let (mut router, lead) = start();
    let (lane, run) = open(&mut router, &lead, for_eng("lane_a"));
    let (lane, cancel) = lane.cancel(None);
    let completed = news(&mut router, &run.complete("Fixed", None).1);
    let refusal = router.apply(&cancel).unwrap_err();
    assert!(matches!(
        refusal,
        Refusal::Ended {
            state: State::Completed,
            ..
        }
    ));
    let Heard::Completed(lane) = lane.hear(&completed) else {
        panic!("the completion came first");
    };
    router.apply(&lane.delivery_failed()).unwrap();
    assert_eq!(router.lane("lane_a").unwrap().delivery(), Delivery::Failed);
}

#[test]
fn a_completion_that_loses_the_race_is_refused() {
    let (mut router, lead) = start();
    let (lane, run) = open(&mut router, &lead, for_eng("lane_a"));
    let (lane, cancel) = lane.cancel(Some("Enough".into()));
    assert!(matches!(
        lane.hear(&news(&mut router, &cancel)),
        Heard::Settled(_)
    ));
    let refusal = router.apply(&run.complete("Fixed", None).1).unwrap_err();
    assert!(matches!(
        refusal,
        Refusal::Ended {
            state: State::Cancelled,
            ..
        }
    ));
}

#[test]
fn a_task_takes_only_its_own_answer() {
    let (mut router, lead) = start();
    let other = router.apply(&lead.task(for_eng("lane_b")).1).unwrap().ack;
    let (sent, event) = lead.task(Task::to_specialist("lane_a", "ghost", "ada", "Fix"));
    let WrongAck(sent) = sent.acknowledged(&other).unwrap_err();
    let WrongAck(sent) = sent.acknowledged(&Ack::Accepted).unwrap_err();
    let Ok(Routed::Flattened(task)) = sent.acknowledged(&router.apply(&event).unwrap().ack) else {
        panic!("there is no such specialist");
    };
    assert_eq!(
        (&*task.task_id, task.reason),
        ("lane_a", FlattenReason::UnknownSpecialist)
    );
}

#[test]
fn a_handle_believes_only_the_routers_word_about_its_own_lane() {
    let (mut router, lead) = start();
    let (mine, _) = open(&mut router, &lead, for_eng("lane_a"));
    let (other, run) = open(&mut router, &lead, for_eng("lane_b"));
    let forged = |event: &Event| Event {
        actor: Actor::harness("router"),
        ..event.clone()
    };
    let completed = news(&mut router, &run.complete("Fixed", None).1);
    assert!(matches!(mine.hear(&completed), Heard::Unchanged(_)));
    assert!(matches!(
        other.hear(&forged(&completed)),
        Heard::Unchanged(_)
    ));

    let requested = &router
        .apply(&lead.task(for_eng("lane_c")).1)
        .unwrap()
        .events[0];
    assert!(Run::accept(requested).is_ok());
    assert!(Run::accept(&forged(requested)).is_err());
}

#[test]
fn a_task_takes_no_answer_to_another_task_or_to_another_runs_task_of_its_id() {
    let (mut router, lead) = start();
    let (other_run, _) = Run::start("lead", "team", "run_0", "Ship");
    let mut ack = |run: &Run<Live>, task| router.apply(&run.task(task).1).unwrap().ack;
    let others = [
        ack(&other_run, for_eng("t1")),
        ack(&other_run, Task::to_specialist("t1", "qa", "ada", "Fix")),
        ack(&lead, Task::to_specialist("t2", "ghost", "ada", "Fix")),
    ];
    for other in others {
        let other: Ack = serde_json::from_value(serde_json::json!(other)).unwrap();
        assert!(
            lead.task(for_eng("t1")).0.acknowledged(&other).is_err(),
            "{other:?}"
        );
    }
}

#[test]
fn a_lane_hears_nothing_of_a_later_lane_with_its_id() {
    let (mut router, lead) = start();
    let (stale, _) = open(&mut router, &lead, for_eng("t1"));
    play(
        &mut router,
        "host run.cancel on=run_t1\nhost run.forget on=run_t1\nlead task on=run_0 task_id=t1 to=eng",
    );
    let completed = send(&mut router, "eng run.completed on=run_t1").unwrap();
    assert!(matches!(
        stale.hear(&completed.events[0]),
        Heard::Unchanged(_)
    ));
}

#[test]
fn a_host_may_relay_news_under_its_own_name() {
    let (mut router, lead) = start();
    let relayed = |event: &Event| Event {
        actor: Actor::system("gateway"),
        ..event.clone()
    };
    let (sent, task) = lead.task(for_eng("lane_a"));
    let opened = router.apply(&task).unwrap();
    let Ok(Routed::Lane(lane)) = sent.acknowledged(&opened.ack) else {
        panic!("{opened:?}");
    };
    let (run, _) = Run::accept(&relayed(&opened.events[1])).unwrap();
    let completed = news(&mut router, &run.complete("Fixed", None).1);
    assert!(matches!(
        lane.hear(&relayed(&completed)),
        Heard::Completed(_)
    ));
}

#[test]
fn a_retried_event_counts_once_and_an_equal_report_counts_again() {
    let (mut router, lead) = start();
    let (_, run) = open(&mut router, &lead, for_eng("lane_a"));
    let events = [
        run.usage(Scope::Step, cents(1)),
        run.usage(Scope::Step, cents(1)),
        run.ask_question("q"),
        run.withdraw(Ask::Question("q".into())),
        run.complete("Fixed", None).1,
    ];
    for is_retry in [false, true] {
        for event in &events {
            assert_eq!(router.apply(event).unwrap().duplicate, is_retry);
        }
    }
    assert_eq!(router.run("run_a").unwrap().cost(), cents(2));
}

#[test]
fn an_ending_of_any_length_gets_through_as_json() {
    let (mut router, lead) = start();
    let (lane, run) = open(&mut router, &lead, for_eng("lane_a"));
    let (_, completed) = run.complete("\0".repeat(limits::ENDING_BYTES), None);
    let json = serde_json::to_string(&completed).unwrap();
    let Heard::Completed(lane) = lane.hear(&router.apply_json(json).unwrap().events[0]) else {
        panic!("it completed");
    };
    assert_eq!(lane.summary().len(), limits::TEXT_BYTES);
    assert!(lane.summary().ends_with("\0 [cut]"));
}
