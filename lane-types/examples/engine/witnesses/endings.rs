//! What each resume authority makes of a turn that dies.

use lane_types::durability::{Ending, Found};
use lane_types::routing::event::{Delivery, State};
use lane_types::witness;

use super::{KEY, fork, host, run, texts};
use crate::commands::tour::routed;
use crate::model::{Cue, Model};
use crate::turn::BuiltinLane::{FleetWorker, Lead, PipelineStage, Resume, ServeSession};
use crate::{ports::Step, runner::supervise};

fn dying() -> Model {
    Model::following([Cue::call("read"), Cue::Panic])
}

#[witness(crate::turn, Lead(resume), Resume(resume), ServeSession(resume))]
#[test]
fn an_own_lane_carries_on_after_its_last_step() {
    for lane in [Lead, Resume, ServeSession] {
        let host = host();
        run(&host, lane, [Cue::call("read"), Cue::Panic]);
        let second = run(&host, lane, [Cue::call("test")]);
        assert_eq!(texts(&second), ["ran read", "ran test"], "{lane}");
        let third = run(&host, lane, [Cue::call("test")]);
        assert_eq!(texts(&third), ["ran test"], "{lane} kept completed work");
    }
}

#[witness(crate::turn, SubagentFork(resume))]
#[test]
fn a_parent_reports_its_dead_fork_and_carries_on() {
    let lead = run(&host(), Lead, [fork(dying()), Cue::call("test")]);
    let report = "its fork reported attempt 1, 1 step, panicked";
    assert_eq!(texts(&lead), [report, "ran test"]);
    assert_eq!(lead.frame.ending, Ending::Completed);
}

#[witness(crate::turn, SubSession(resume))]
#[test]
fn a_sub_sessions_frame_ends_its_routed_lane() {
    let routed_lane = |model| {
        let (_, router) = routed::run(&host(), model).unwrap();
        let lane = router.lane("lane_fix").unwrap();
        (lane.state(), lane.delivery())
    };
    let working = Model::following([Cue::call("test")]);
    assert_eq!(
        routed_lane(working),
        (State::Completed, Delivery::Delivered)
    );
    assert_eq!(routed_lane(dying()), (State::Failed, Delivery::Failed));
}

#[witness(crate::turn, FleetWorker(resume), PipelineStage(resume))]
#[test]
fn a_supervisor_runs_a_dead_worker_again_from_its_frame() {
    for lane in [FleetWorker, PipelineStage] {
        let attempts = supervise(&host(), lane, KEY, |so_far| match so_far {
            [] => dying(),
            _ => Model::following([Cue::call("test")]),
        });
        let [first, second] = &attempts.unwrap()[..] else {
            panic!("{lane} did not run twice");
        };
        assert_eq!(first.frame.ending, Ending::Panicked);
        assert_eq!(second.frame.ending, Ending::Completed);
        assert_eq!(texts(second), ["ran read", "ran test"]);
    }
}

#[test]
fn a_supervisor_gives_up_and_the_next_starts_from_the_store() {
    let host = host();
    for total in [3, 6] {
        assert_eq!(
            supervise(&host, FleetWorker, KEY, |_| dying())
                .unwrap()
                .len(),
            3
        );
        let Found::Ended(frame) = host.records.latest::<Step>(KEY).unwrap() else {
            panic!("no frame");
        };
        assert_eq!((frame.attempt, frame.steps), (total, total));
    }
}
