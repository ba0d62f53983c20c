//! How far a turn may go: whether it asks first, the web, its sandbox, and how deep it forks.

use lane_types::witness;

use super::{HARMLESS, fork, host, run, texts};
use crate::host::Host;
use crate::model::{Cue, Model, Reply};
use crate::ports::{Approval, Sandbox};
use crate::turn::BuiltinLane::{
    self, FleetWorker, Lead, PipelineStage, Resume, ServeSession, SubSession, SubagentFork,
};

#[test]
fn an_attended_turn_asks_first_if_the_person_wants_that() {
    for lane in [Lead, SubSession, SubagentFork, ServeSession] {
        let push = |approval| run(&Host { approval, ..host() }, lane, [Cue::call("push")]);
        assert_eq!(
            texts(&push(Approval::Ask)),
            ["asked the person whether to push"],
            "{lane}"
        );
        assert_eq!(texts(&push(Approval::Never)), ["ran push"], "{lane}");
    }
}

#[test]
fn an_unattended_turn_never_asks() {
    let approval = Approval::Ask;
    for lane in [Resume, FleetWorker, PipelineStage] {
        let turn = run(&Host { approval, ..host() }, lane, [Cue::call("push")]);
        assert_eq!(texts(&turn), ["ran push"], "{lane}");
    }
}

#[witness(crate::turn, Lead(web), SubSession(web), SubagentFork(web))]
#[test]
fn a_turn_fetches_a_page_if_the_person_allows_that() {
    for lane in [Lead, SubSession, SubagentFork] {
        let browse = |web| {
            run(
                &Host { web, ..host() },
                lane,
                [Cue::Reply(Reply::Browse("the docs"))],
            )
        };
        assert_eq!(texts(&browse(true)), ["fetched the docs"], "{lane}");
        assert_eq!(texts(&browse(false)), ["may not fetch the docs"], "{lane}");
    }
}

#[witness(
    crate::turn,
    Lead(sandbox),
    Resume(sandbox),
    SubSession(sandbox),
    SubagentFork(sandbox),
    FleetWorker(sandbox),
    PipelineStage(sandbox),
    ServeSession(sandbox),
    harmless = HARMLESS
)]
#[test]
fn a_sandbox_refuses_a_tool() {
    for lane in BuiltinLane::ALL {
        let turn = run(&host(), lane, ["install", "read"].map(Cue::call));
        assert_eq!(
            texts(&turn),
            ["the sandbox refused install", "ran read"],
            "{lane}"
        );
    }
}

#[test]
fn a_fork_gets_the_tighter_of_its_own_sandbox_and_its_parents() {
    let tight = Some(Sandbox::ReadOnly);
    let loose = Some(Sandbox::Workspace);
    for (sandbox, fork_sandbox) in [(tight, loose), (loose, tight), (tight, None), (None, tight)] {
        let host = Host {
            sandbox,
            fork_sandbox,
            ..host()
        };
        let child = run(&host, SubagentFork, [Cue::call("edit")]);
        assert_eq!(texts(&child), ["the sandbox refused edit"]);
    }
}

#[test]
fn a_fork_that_the_declaration_rules_out_is_refused_and_the_turn_goes_on() {
    let forking = |key: &str, model| {
        Model::following([Cue::Reply(Reply::Fork {
            key: key.into(),
            model,
        })])
    };
    let lead = run(
        &host(),
        Lead,
        [fork(forking(
            "second",
            forking("third", Model::following([])),
        ))],
    );
    assert_eq!(
        texts(&lead.forks[0].forks[0]),
        ["lane `subagent_fork` may not run deeper than 2"]
    );

    let stage = run(&host(), PipelineStage, [fork(Model::following([]))]);
    assert_eq!(
        texts(&stage),
        ["lane `pipeline_stage` may not start lane `subagent_fork`"]
    );
}
