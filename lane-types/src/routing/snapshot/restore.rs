//! From the stored form to a router, checking all that the rules later rely on.

use super::format::{
    Contents, SavedAnswer, SavedLabel, SavedLane, SavedRun, SavedSettings, Token, Whole,
};
use crate::routing::event::{ActorKind, ContextUsage, Delivery, PassedOn};
use crate::routing::state::{
    Answer, AnswerQueue, Entry, Key, Label, Lane, Participant, Phase, Run, Space,
};
use crate::routing::{ParticipantId, Refusal, Router, RunId, Settings, Usd, limits, validate};

/// More than any history can have spent, and little enough that no sum overflows.
const MOST_NANOS: u128 = u128::MAX >> 34;

#[derive(Debug, thiserror::Error)]
pub(super) enum Damage {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("run {0:?} {1}")]
    Run(RunId, &'static str),
    #[error("it holds two answers to one event of {0:?}")]
    Answers(ParticipantId),
    #[error("it holds an answer to a task of {0:?} that no run sent")]
    StrayTask(ParticipantId),
}

impl Contents {
    /// Version 1 does not say which spaces the router opened, so the prefix decides.
    pub(super) fn upgrade_from_version_1(&mut self) {
        for space in &mut self.spaces {
            space.info.minted = space.info.id.starts_with(&self.settings.space_prefix);
        }
    }

    pub(super) fn restore(self) -> Result<Router, Damage> {
        let mut router = Router::new(self.settings.restore());
        let mut removed = Vec::new();
        for saved in self.participants {
            let profile = saved.harness.as_ref();
            let budget = profile.and_then(|profile| profile.budget_usd);
            validate::amount("a budget", budget.unwrap_or_default())?;
            router.directory.check_add(&saved.id, profile)?;
            // A removed harness cannot be looked up, so it is removed only once its runs are restored.
            if saved.removed {
                removed.push(saved.id.clone());
            }
            let mut participant = Participant::new(saved.id, saved.name, saved.harness);
            participant.answers = restore_keys(&mut router, saved.keys)?;
            router.directory.add(participant);
        }
        for saved in self.spaces {
            let members = router.directory.check_open(&saved.info, &saved.members)?;
            let space = router.directory.open(saved.info, members);
            router.directory[space].answers = restore_keys(&mut router, saved.keys)?;
        }
        for run in self.runs {
            restore_run(&mut router, run)?;
        }
        for id in removed {
            let harness = router.directory.actor(ActorKind::Harness, &id)?;
            for &key in &router.directory[harness].runs {
                let run = &router.runs[key];
                if run.is_live() {
                    let fault = "is live, but its harness was removed";
                    return Err(Damage::Run(run.id.clone(), fault));
                }
            }
            router.directory.remove(harness);
        }
        router.lasting = restore_keys(&mut router, self.lasting_keys)?;
        router.recent = restore_keys(&mut router, self.recent_keys)?;
        Ok(router)
    }
}

impl SavedSettings {
    fn restore(self) -> Settings {
        let max_live_lanes = self.max_live_lanes.up_to(usize::MAX);
        // Version 1 had no limit for a tree. One run keeps all the width that its host gave it.
        let wide_enough = max_live_lanes.max(Settings::default().max_tree_lanes);
        let max_tree_lanes = match self.max_tree_lanes {
            Some(most) => most.up_to(usize::MAX),
            None => wide_enough,
        };
        Settings {
            max_live_lanes,
            max_tree_lanes,
            lane_prefix: self.lane_prefix,
            run_prefix: self.run_prefix,
            space_prefix: self.space_prefix,
            child_prefix: self.child_prefix,
        }
    }
}

fn restore_run(router: &mut Router, saved: SavedRun) -> Result<(), Damage> {
    let harness = router.directory.actor(ActorKind::Harness, &saved.harness)?;
    let space = router.directory.space(&saved.space)?;
    let lane = saved.lane.map(|lane| find_lane(router, lane)).transpose()?;
    let progress = saved.progress;
    let forgotten = saved
        .forgotten_cost
        .map_or(0, |cost| cost.up_to(MOST_NANOS));
    let run = Run {
        phase: progress.phase,
        pauses_lanes: saved.pauses_lanes,
        cost: progress.cost,
        context: progress.context.map(|context| ContextUsage {
            used_tokens: context.used_tokens.up_to(u64::MAX),
            limit_tokens: context.limit_tokens.up_to(u64::MAX),
        }),
        lanes_cost: Usd::from_nanos(forgotten),
        ..Run::new(saved.id, harness, space, lane, &progress.goal)
    };
    validate::amount("a run's own cost", run.own_cost().usd)?;
    if let Some(fault) = fault(router, &run) {
        return Err(Damage::Run(run.id, fault));
    }
    let key = router.runs.insert(run, &mut router.directory);
    let mut queue = AnswerQueue::default();
    for (label, answer) in saved.answers {
        let run = &router.runs[key];
        let answer = match answer {
            SavedAnswer::Accepted => Answer::Accepted,
            SavedAnswer::Started => Answer::Started,
            SavedAnswer::Flattened(reason) => Answer::Flattened(reason),
            SavedAnswer::Opened if run.lane.is_some() => Answer::Opened(key),
            SavedAnswer::Opened => {
                let fault = "was opened by a task, but is no lane";
                return Err(Damage::Run(run.id.clone(), fault));
            }
        };
        restore_answer(router, &mut queue, label, answer, Some(key))?;
    }
    router.runs[key].answers = queue;
    Ok(())
}

fn find_lane(router: &Router, saved: SavedLane) -> Result<Lane, Refusal> {
    let directory = &router.directory;
    let lead = router.runs.find(&saved.lead);
    let also_linked = saved.also_linked.map(|id| directory.space(&id));
    Ok(Lane {
        info: saved.info,
        lead: lead.ok_or(Refusal::UnknownRun { run_id: saved.lead })?,
        person: directory.actor(ActorKind::Person, &saved.person)?,
        sent_from: directory.space(&saved.sent_from)?,
        also_linked: also_linked.transpose()?,
        digest: saved.digest.map(digest),
        passed_on: saved.passed_on,
        started: !saved.unstarted,
    })
}

/// The first thing about `run` that no events could have led to.
fn fault(router: &Router, run: &Run) -> Option<&'static str> {
    let runs = &router.runs;
    if runs.find(&run.id).is_some() {
        return Some("is there twice");
    }
    let is_closed = |space: Key<Space>| router.directory[space].is_closed();
    if run.is_live() && run.spaces().any(is_closed) {
        return Some("is live in a closed space");
    }
    if run.pauses_lanes && matches!(run.phase, Phase::Live { paused: false, .. }) {
        return Some("pauses its lanes, but is not paused itself");
    }
    let lane = run.lane.as_ref()?;
    let is_cancelled = |above: &Run| matches!(above.phase, Phase::Cancelled);
    let is_unreadable = |json: &str| serde_json::from_str::<PassedOn>(json).is_err();
    let fault = if runs.find_lane(&lane.info.id).is_some() {
        "has another lane's id"
    } else if lane.passed_on.as_deref().is_some_and(is_unreadable) {
        "has constraints that are not JSON"
    } else if run.child_id().is_some_and(|id| router.is_participant(id)) {
        "has a child with another participant's id"
    } else if runs.depth(run) > limits::DEPTH {
        "is too deep"
    } else if lane.also_linked == Some(lane.sent_from) {
        "is linked into one space twice"
    } else if lane.info.autonomy > router.run_at(lane.lead).autonomy() {
        "has more autonomy than its lead"
    } else if run.is_live() && runs.upwards(run).any(is_cancelled) {
        "is live under a cancelled run"
    } else if !run.is_live() && run.delivery() == Delivery::Pending {
        "has ended, but its delivery is pending"
    } else {
        return None;
    };
    Some(fault)
}

fn restore_keys(router: &mut Router, keys: Vec<SavedLabel>) -> Result<AnswerQueue, Damage> {
    let mut queue = AnswerQueue::default();
    for key in keys {
        restore_answer(router, &mut queue, key, Answer::Accepted, None)?;
    }
    Ok(queue)
}

fn restore_answer(
    router: &mut Router,
    queue: &mut AnswerQueue,
    saved: SavedLabel,
    answer: Answer,
    run: Option<Key<Run>>,
) -> Result<(), Damage> {
    let sender = saved.actor.id.clone();
    let label = match (saved.token, run) {
        (Token::Key(key), _) => Label::Key(saved.actor, key),
        (Token::Forgotten(key, sum), _) => Label::Forgotten(saved.actor, key, digest(sum)),
        (Token::Task(id), Some(lead)) => Label::Task(lead, id),
        (Token::Task(_), None) => return Err(Damage::StrayTask(sender)),
    };
    if router.answers.find(&label).is_some() {
        return Err(Damage::Answers(sender));
    }
    let digest = saved.digest.map(digest);
    router.answers.push(queue, label, Entry { digest, answer });
    Ok(())
}

fn digest(saved: Whole) -> u32 {
    saved.up_to(u32::MAX)
}
