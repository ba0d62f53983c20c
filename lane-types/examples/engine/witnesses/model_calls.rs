//! What surrounds a call to the model.

use lane_types::durability::Ending;
use lane_types::witness;

use super::{fork, host, run, texts};
use crate::model::{Cue, Model};
use crate::turn::BuiltinLane::{self, Lead};
use crate::{adapters::Percent, host::Host};

#[witness(
    crate::turn,
    Lead(calibration),
    Resume(calibration),
    SubSession(calibration),
    SubagentFork(calibration),
    FleetWorker(calibration),
    PipelineStage(calibration),
    ServeSession(calibration)
)]
#[test]
fn calibration_corrects_the_token_estimate() {
    for lane in BuiltinLane::ALL {
        let tokens = |percent| {
            let host = Host {
                calibration: Percent(percent),
                client_calibration: Some(Percent(percent)),
                ..host()
            };
            run(&host, lane, [Cue::call("read")]).frame.transcript[0].tokens
        };
        assert_eq!((tokens(100), tokens(300)), (2, 6), "{lane}");
    }
}

#[witness(crate::turn, Lead(fallback))]
#[test]
fn the_lead_tries_the_backup_model_once() {
    let recovered = run(&host(), Lead, [Cue::Outage, Cue::call("read")]);
    assert_eq!(texts(&recovered), ["ran read"]);

    let failed = run(&host(), Lead, [Cue::Outage, Cue::Outage]);
    let reason = "no model answered".into();
    assert_eq!(failed.frame.ending, Ending::Failed { reason });
}

#[witness(crate::turn, Lead(outcomes), SubagentFork(outcomes))]
#[test]
fn the_model_calls_of_a_lead_and_its_fork_are_scored() {
    let score = |cue| {
        let host = host();
        run(&host, Lead, [cue]);
        host.scores.0.into_inner().unwrap()["large"]
    };
    // The lead's first reply and its "done" are two answers.
    assert_eq!(score(Cue::call("read")), 2);
    assert_eq!(score(fork(Model::following([]))), 2 + 1);
    assert_eq!(score(fork(Model::following([Cue::Outage]))), 2 - 1);
}
