//! What surrounds a tool call or a look-up.

use lane_types::witness;

use super::{HARMLESS, KEY, fork, host, run, texts};
use crate::adapters::{Approved, WorkspaceHooks};
use crate::model::{Cue, Model, Reply};
use crate::turn::BuiltinLane::{
    FleetWorker, Lead, PipelineStage, Resume, ServeSession, SubSession, SubagentFork,
};
use crate::{host::Host, turn, turn_loop};

#[witness(
    crate::turn,
    Lead(hooks),
    Resume(hooks),
    SubSession(hooks),
    SubagentFork(hooks),
    FleetWorker(hooks),
    PipelineStage(hooks),
    harmless = HARMLESS
)]
#[test]
fn hooks_run_around_each_tool_call_where_the_workspace_has_them() {
    let script = || ["delete", "edit", "test"].map(Cue::call);
    for lane in [
        Lead,
        Resume,
        SubSession,
        SubagentFork,
        FleetWorker,
        PipelineStage,
    ] {
        let hooked = run(&host(), lane, script());
        let expected = [
            "a hook refused delete",
            "ran edit, and a hook formatted the file",
        ];
        assert_eq!(texts(&hooked)[..2], expected, "{lane}");

        let bare = run(
            &Host {
                hooks: None,
                ..host()
            },
            lane,
            script(),
        );
        assert_eq!(texts(&bare)[..2], ["ran delete", "ran edit"], "{lane}");
    }
}

#[witness(crate::turn, Lead(hook_approvals), SubagentFork(hook_approvals))]
#[test]
fn the_person_answers_a_hooks_question() {
    for lane in [Lead, SubagentFork] {
        let deploy = |host| run(&host, lane, [Cue::call("deploy")]);
        assert_eq!(texts(&deploy(host())), ["ran deploy"], "{lane}");
        let approved = Approved(&[]);
        let refused = deploy(Host { approved, ..host() });
        assert_eq!(texts(&refused), ["nobody approved deploy"], "{lane}");
    }
}

#[witness(crate::turn, Lead(requery), ServeSession(requery))]
#[test]
fn a_turn_looks_things_up_where_there_is_an_index() {
    for lane in [Lead, ServeSession] {
        let fetch = |host| run(&host, lane, [Cue::Reply(Reply::Fetch("release"))]);
        assert_eq!(
            texts(&fetch(host())),
            ["found a release needs a changelog"],
            "{lane}"
        );
        let without = fetch(Host {
            index: None,
            ..host()
        });
        assert_eq!(texts(&without), ["could not look up release"], "{lane}");
    }
}

#[test]
fn a_fork_holds_no_more_than_its_parent() {
    let child = Model::following([Cue::call("deploy")]);
    let worker = run(&host(), FleetWorker, [fork(child)]);
    assert_eq!(
        worker.forks[0].held,
        ["gate", "hooks", "calibration", "budget", "sandbox"]
    );
    assert_eq!(texts(&worker.forks[0]), ["nobody approved deploy"]);
}

/// A test of the loop alone needs no site: the fixture sets only what the test cares about.
#[test]
fn a_question_that_nobody_can_answer_is_a_refusal() {
    let assembly = turn::fixture(FleetWorker)
        .first_model("large")
        .hooks(&WorkspaceHooks)
        .build();
    let opened = host().records.open::<_, turn::lanes::SubSession>(KEY);
    let mut writer = opened.unwrap().start_fresh().unwrap();
    let reader = writer.reader();
    let model = Model::following([Cue::call("deploy")]);
    turn_loop::run(&assembly, writer.into_any(), model, |_, _| unreachable!()).unwrap();
    assert_eq!(
        reader.wait().unwrap().transcript[0].text,
        "nobody approved deploy"
    );
}
