//! What a host and a harness get back after a restart.

use lane_types::routing::event::{Delivery, Scope, State};
use lane_types::routing::handle::{Handles, Heard, Run};
use lane_types::routing::{Event, Router, Usd};

use super::script::{play, router_after, send};

fn restarted(router: &Router) -> Router {
    Router::restore(&router.snapshot()).unwrap()
}

/// As a harness gets them over a network.
fn handles(router: &Router, harness: &str) -> Handles {
    serde_json::from_value(serde_json::json!(router.handles(harness))).unwrap()
}

#[test]
fn a_lead_gets_each_lane_back_in_its_true_state() {
    let mut router = restarted(&router_after(
        "lead task on=run_0 task_id=live to=eng
         lead task on=run_0 task_id=owed to=eng
         lead task on=run_0 task_id=failed to=eng
         eng task on=run_live task_id=engs to=qa
         eng run.completed on=run_owed summary=Fixed
         eng run.failed on=run_failed",
    ));
    let lanes: Vec<_> = handles(&router, "lead").lanes().collect();
    let Ok(
        [
            Heard::Unchanged(live),
            Heard::Completed(owed),
            Heard::Settled(failed),
        ],
    ) = <[_; 3]>::try_from(lanes)
    else {
        panic!("{:?}", router.handles("lead"));
    };
    assert_eq!((owed.summary(), &**owed.lead_run_id()), ("Fixed", "run_0"));
    assert_eq!(failed.news().state, State::Failed);
    router.apply(&owed.delivered()).unwrap();
    router.apply(&live.cancel(None).1).unwrap();
    assert_eq!(router.lane("owed").unwrap().delivery(), Delivery::Delivered);
    assert_eq!(router.lane("live").unwrap().state(), State::Cancelled);
}

#[test]
fn a_specialist_gets_its_runs_back_and_its_new_keys_are_not_its_old_ones() {
    let mut router = router_after(
        "lead task on=run_0 task_id=begun to=eng
         lead task on=run_0 task_id=waiting to=eng
         lead task on=run_0 task_id=over to=eng
         eng run.started on=run_begun
         eng run.failed on=run_over",
    );
    let cent = Usd::from_cents(1).into();
    for _ in 0..2 {
        router = restarted(&router);
        let handles = handles(&router, "eng");
        let live = handles.live_runs().map(|run| run.usage(Scope::Step, cent));
        let late = handles
            .ended_runs()
            .map(|run| run.late_usage(Scope::Step, cent));
        for event in live.chain(late) {
            router.apply(&event).unwrap();
        }
    }
    let costs: Vec<_> = router.lanes().map(|lane| lane.run().cost().usd).collect();
    assert_eq!(costs, [2, 0, 2].map(Usd::from_cents));
    assert_eq!(router.handles("nobody").live_runs().count(), 0);
}

#[test]
fn a_request_that_no_one_has_started_comes_back_whole() {
    let mut router = router_after("");
    let mut requested = |id: &str| -> Event {
        let task = format!(
            r#"lead task on=run_0 task_id={id} to=eng home=shop link_to=side label=Fixer autonomy=2
               origin={{"message":18446744073709551615}} constraints=["offline",0.1] deadline=soon"#
        );
        send(&mut router, &task).unwrap().events.remove(0)
    };
    let [paused, started, _, _, untouched] = ["a", "b", "c", "d", "e"].map(&mut requested);
    play(
        &mut router,
        "ada run.pause on=run_a
         eng run.started on=run_b
         eng task on=run_c task_id=x to=ghost
         lead run.cancel on=run_d",
    );
    let mut router = restarted(&router);
    assert_eq!(
        router.unstarted().collect::<Vec<_>>(),
        [paused, untouched.clone()]
    );
    assert_eq!(router.lane("b").unwrap().request(), Some(started));
    assert_eq!(router.lane("d").unwrap().request(), None);

    router.apply(&Run::accept(&untouched).unwrap().1).unwrap();
    assert_eq!(router.unstarted().count(), 1);
}

#[test]
fn a_harness_learns_which_of_its_runs_are_paused_whether_or_not_it_has_started_them() {
    let mut router = restarted(&router_after(
        "eng run.started in=shop on=run_free
         lead task on=run_0 task_id=begun to=eng
         lead task on=run_0 task_id=waiting to=eng
         eng run.started on=run_begun
         ada run.pause on=run_0",
    ));
    let paused = |router: &Router| {
        let handles = handles(router, "eng");
        ["run_free", "run_begun", "run_waiting"].map(|id| handles.is_paused(&id.into()))
    };
    assert_eq!(paused(&router), [false, true, true]);
    play(&mut router, "ada run.resume on=run_0");
    assert_eq!(paused(&router), [false; 3]);
}
