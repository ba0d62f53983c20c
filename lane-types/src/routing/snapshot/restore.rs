//! From the stored form to a router, checking all that the rules later rely on.

use super::format::{Contents, SavedAnswer, SavedLane, SavedRun};
use crate::routing::event::{ActorKind, Delivery, State};
use crate::routing::state::{Answer, Keep, Lane, Memo, Run};
use crate::routing::{Refusal, Router, RunId, limits};

#[derive(Debug, thiserror::Error)]
pub(super) enum Damage {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("run {0:?} {1}")]
    Run(RunId, &'static str),
    #[error("it holds two answers to one event of {:?}", .0.actor.id)]
    Answers(Memo),
}

impl Contents {
    pub(super) fn restore(self) -> Result<Router, Damage> {
        let mut router = Router::new(self.settings);
        for participant in self.participants {
            let budget = participant
                .harness
                .as_ref()
                .and_then(|profile| profile.budget_usd);
            limits::amount("a budget", budget.unwrap_or_default())?;
            router.directory.add(participant)?;
        }
        for space in self.spaces {
            router.directory.open(space.room, &space.members)?;
        }
        for run in self.runs {
            restore_run(&mut router, run)?;
        }
        for (memos, keep) in [
            (self.lasting_keys, Keep::Lasting),
            (self.recent_keys, Keep::Recent),
        ] {
            for memo in memos {
                restore_answer(&mut router, memo, Answer::Accepted, keep)?;
            }
        }
        Ok(router)
    }
}

fn restore_run(router: &mut Router, saved: SavedRun) -> Result<(), Damage> {
    let harness = router.directory.actor(ActorKind::Harness, &saved.harness)?;
    let space = router.directory.space(&saved.space)?;
    let lane = saved.lane.map(|lane| find_lane(router, lane)).transpose()?;
    let run = Run::new(saved.id, harness, space, lane, saved.progress);
    limits::amount("a run's own cost", run.own_cost().usd)?;
    if let Some(fault) = fault(router, &run) {
        return Err(Damage::Run(run.id, fault));
    }
    let key = router.runs.insert(run, &mut router.directory);
    for (memo, answer) in saved.answers {
        let run = &router.runs[key];
        let answer = match answer {
            SavedAnswer::Accepted => Answer::Accepted,
            SavedAnswer::Flattened(reason) => Answer::Flattened(reason),
            SavedAnswer::Opened if run.lane.is_some() => Answer::Opened(key),
            SavedAnswer::Opened => {
                return Err(Damage::Run(
                    run.id.clone(),
                    "was opened by a task, but is no lane",
                ));
            }
        };
        restore_answer(router, memo, answer, Keep::WithRun(key))?;
    }
    Ok(())
}

fn find_lane(router: &Router, saved: SavedLane) -> Result<Lane, Refusal> {
    let directory = &router.directory;
    let lead = router.runs.find(&saved.lead);
    Ok(Lane {
        terms: saved.terms,
        lead: lead.ok_or(Refusal::UnknownRun { run_id: saved.lead })?,
        person: directory.actor(ActorKind::Person, &saved.person)?,
        sent_from: directory.space(&saved.sent_from)?,
        also_linked: saved
            .also_linked
            .map(|id| directory.space(&id))
            .transpose()?,
    })
}

/// The first thing about `run` that no events could have led to.
fn fault(router: &Router, run: &Run) -> Option<&'static str> {
    let runs = &router.runs;
    if runs.find(&run.id).is_some() {
        return Some("is there twice");
    }
    let lane = run.lane.as_ref()?;
    let lead = router.run_at(lane.lead);
    let under_cancel = runs.upwards(run).any(|run| run.state() == State::Cancelled);
    let child_id_taken = run
        .child()
        .is_some_and(|child| router.is_participant(&child.id));
    let faults = [
        (
            runs.find_lane(&lane.terms.id).is_some(),
            "has another lane's id",
        ),
        (child_id_taken, "has a child with another participant's id"),
        (runs.depth(run) > limits::DEPTH, "is too deep"),
        (
            lane.also_linked == Some(lane.sent_from),
            "is linked into one space twice",
        ),
        (
            lane.terms.autonomy > lead.autonomy(),
            "has more autonomy than its lead",
        ),
        (
            run.is_live() && under_cancel,
            "is live under a cancelled run",
        ),
        (
            !run.is_live() && run.delivery() == Delivery::Pending,
            "has ended, but its delivery is pending",
        ),
    ];
    faults
        .into_iter()
        .find_map(|(holds, fault)| holds.then_some(fault))
}

fn restore_answer(
    router: &mut Router,
    memo: Memo,
    answer: Answer,
    keep: Keep,
) -> Result<(), Damage> {
    if router.memory.recall(&memo).is_some() {
        return Err(Damage::Answers(memo));
    }
    router.memory.remember(memo, answer, keep, &mut router.runs);
    Ok(())
}
