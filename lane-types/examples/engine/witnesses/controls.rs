//! What a person or a pipeline does to a running turn: pause it, steer it, watch it, end it.

use std::sync::{Arc, mpsc};
use std::{iter, sync::atomic::Ordering, thread};

use lane_types::durability::Ending;
use lane_types::witness;

use super::{HARMLESS, KEY, fork, host, run, texts};
use crate::adapters::{Subscription, Tokens};
use crate::model::{Cue, Model, Reply};
use crate::runner::run_lane;
use crate::turn::BuiltinLane::{
    FleetWorker, Lead, PipelineStage, Resume, ServeSession, SubSession, SubagentFork,
};
use crate::{host::Host, request::Request};

fn stopped(reason: &str) -> Ending {
    let reason = reason.into();
    Ending::Stopped { reason }
}

/// Reads twice, and does `act` while the model is choosing the first read.
fn reading_twice(act: impl FnOnce() + 'static) -> Model {
    let first = iter::once_with(|| {
        act();
        Cue::call("read")
    });
    Model::following(first.chain([Cue::call("read")]))
}

#[witness(
    crate::turn,
    Lead(gate),
    SubSession(gate),
    SubagentFork(gate),
    FleetWorker(gate),
    PipelineStage(gate),
    ServeSession(gate),
    harmless = HARMLESS
)]
#[test]
fn a_paused_turn_waits_between_steps() {
    for lane in [
        Lead,
        SubSession,
        SubagentFork,
        FleetWorker,
        PipelineStage,
        ServeSession,
    ] {
        let host = &host();
        let steps = || host.records.list().unwrap().attempts[0].steps;
        let (began, has_begun) = mpsc::channel();
        let (paused, is_paused) = mpsc::channel();
        thread::scope(|scope| {
            let turn = scope.spawn(move || {
                let model = reading_twice(move || {
                    began.send(()).unwrap();
                    is_paused.recv().unwrap();
                });
                run_lane(Request::new(host, KEY), lane, model).unwrap();
            });
            has_begun.recv().unwrap();
            let _pause = host.pause.lock.lock().unwrap();
            paused.send(()).unwrap();
            while host.pause.waiting.load(Ordering::SeqCst) == 0 && !turn.is_finished() {
                thread::yield_now();
            }
            assert_eq!(steps(), 1, "{lane} ran on while paused");
        });
        assert_eq!(steps(), 2, "{lane}");
    }
}

#[witness(
    crate::turn,
    Lead(steering),
    SubSession(steering),
    SubagentFork(steering),
    PipelineStage(steering),
    ServeSession(steering)
)]
#[test]
fn an_instruction_given_mid_turn_reaches_the_next_step() {
    for lane in [Lead, SubSession, SubagentFork, PipelineStage, ServeSession] {
        let host = Arc::new(host());
        let person = Arc::clone(&host);
        let model = reading_twice(move || person.inbox.send("be brief"));
        let frame = run_lane(Request::new(&host, KEY), lane, model)
            .unwrap()
            .frame;
        assert!(frame.transcript[0].heard.is_empty(), "{lane}");
        assert_eq!(frame.transcript[1].heard, ["be brief"], "{lane}");
    }
}

#[witness(crate::turn, ServeSession(bus), SubagentFork(bus))]
#[test]
fn a_subscriber_hears_of_each_step_of_a_session_and_of_its_fork() {
    let host = Host {
        subscription: Some(Subscription::default()),
        ..host()
    };
    let child = Model::following([Cue::call("test")]);
    run(&host, ServeSession, [Cue::call("read"), fork(child)]);
    let events = host.subscription.unwrap().0.into_inner().unwrap();
    let report = "its fork reported attempt 1, 1 step, completed";
    assert_eq!(events, ["ran read", "ran test", report]);
}

#[witness(crate::turn, PipelineStage(halt))]
#[test]
fn a_cancelled_stage_stops_at_its_next_step() {
    let host = Arc::new(host());
    let pipeline = Arc::clone(&host);
    let model = reading_twice(move || pipeline.cancellation.0.set("called off".into()).unwrap());
    let frame = run_lane(Request::new(&host, KEY), PipelineStage, model)
        .unwrap()
        .frame;
    assert_eq!((frame.steps, frame.ending), (1, stopped("called off")));
}

#[witness(crate::turn, PipelineStage(completion_gate))]
#[test]
fn a_stage_is_not_done_until_its_edit_is_tested() {
    let script = [
        Cue::call("edit"),
        Cue::Reply(Reply::Done),
        Cue::call("test"),
    ];
    let stage = run(&host(), PipelineStage, script);
    assert_eq!(
        texts(&stage)[1..],
        ["not done: the last edit is untested", "ran test"]
    );
    assert_eq!(stage.frame.ending, Ending::Completed);
}

#[witness(
    crate::turn,
    Lead(budget),
    Resume(budget),
    SubSession(budget),
    SubagentFork(budget),
    ServeSession(budget),
    harmless = HARMLESS
)]
#[test]
fn a_turn_stops_at_the_persons_cap() {
    for lane in [Lead, Resume, SubSession, SubagentFork, ServeSession] {
        let cap = Some(Tokens::new(1));
        let frame = run(&Host { cap, ..host() }, lane, ["read"; 2].map(Cue::call)).frame;
        assert_eq!(
            (frame.steps, frame.ending),
            (1, stopped("the budget is spent")),
            "{lane}"
        );
    }
}

#[witness(
    crate::turn,
    FleetWorker(budget),
    PipelineStage(budget),
    harmless = HARMLESS
)]
#[test]
fn unattended_work_stops_at_its_allowance() {
    for lane in [FleetWorker, PipelineStage] {
        let allowance = Tokens::new(1);
        let frame = run(
            &Host {
                allowance,
                ..host()
            },
            lane,
            ["read"; 2].map(Cue::call),
        )
        .frame;
        assert_eq!(
            (frame.steps, frame.ending),
            (1, stopped("the budget is spent")),
            "{lane}"
        );
    }
}
