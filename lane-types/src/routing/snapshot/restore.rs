//! From the stored form to a router, checking all that the rules later rely on.

use super::format::{
    Contents, SavedAnswer, SavedLabel, SavedLane, SavedRun, SavedSettings, Token, Whole,
};
use crate::routing::event::{ActorKind, ContextUsage, Delivery, PassedOn, State};
use crate::routing::state::{Answer, Entry, Key, Label, Lane, Participant, Run, Window};
use crate::routing::{ParticipantId, Refusal, Router, RunId, Settings, Usd, limits};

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
            space.room.minted = space.room.id.starts_with(&self.settings.space_prefix);
        }
    }

    pub(super) fn restore(self) -> Result<Router, Damage> {
        let mut router = Router::new(self.settings.restore());
        let mut removed = Vec::new();
        for saved in self.participants {
            let profile = saved.harness.as_ref();
            let budget = profile.and_then(|profile| profile.budget_usd);
            limits::amount("a budget", budget.unwrap_or_default())?;
            router.directory.check_add(&saved.id, profile)?;
            removed.extend(saved.removed.then(|| saved.id.clone()));
            let mut participant = Participant::new(saved.id, saved.name, saved.harness);
            participant.answers = restore_keys(&mut router, saved.keys)?;
            router.directory.add(participant);
        }
        for saved in self.spaces {
            let members = router.directory.check_open(&saved.room, &saved.members)?;
            let space = router.directory.open(saved.room, members);
            router.directory[space].answers = restore_keys(&mut router, saved.keys)?;
        }
        for run in self.runs {
            restore_run(&mut router, run)?;
        }
        for id in removed {
            let harness = router.directory.actor(ActorKind::Harness, &id)?;
            let mut runs = router.directory[harness]
                .runs
                .values()
                .map(|&key| &router.runs[key]);
            if let Some(run) = runs.find(|run| run.is_live()) {
                return Err(Damage::Run(
                    run.id.clone(),
                    "is live, but its harness was removed",
                ));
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
        Settings {
            max_live_lanes,
            max_tree_lanes: (self.max_tree_lanes)
                .map_or(wide_enough, |most| most.up_to(usize::MAX)),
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
    let run = Run {
        phase: progress.phase,
        cost: progress.cost,
        context: progress.context.map(|context| ContextUsage {
            used_tokens: context.used_tokens.up_to(u64::MAX),
            limit_tokens: context.limit_tokens.up_to(u64::MAX),
        }),
        lanes_cost: Usd::from_nanos(
            saved
                .forgotten_cost
                .map_or(0, |nanos| nanos.up_to(MOST_NANOS)),
        ),
        ..Run::new(saved.id, harness, space, lane, &progress.goal)
    };
    limits::amount("a run's own cost", run.own_cost().usd)?;
    if let Some(fault) = fault(router, &run) {
        return Err(Damage::Run(run.id, fault));
    }
    let key = router.runs.insert(run, &mut router.directory);
    let mut window = Window::default();
    for (label, answer) in saved.answers {
        let run = &router.runs[key];
        let answer = match answer {
            SavedAnswer::Accepted => Answer::Accepted,
            SavedAnswer::Started => Answer::Started,
            SavedAnswer::Flattened(reason) => Answer::Flattened(reason),
            SavedAnswer::Opened if run.lane.is_some() => Answer::Opened(key),
            SavedAnswer::Opened => {
                return Err(Damage::Run(
                    run.id.clone(),
                    "was opened by a task, but is no lane",
                ));
            }
        };
        router.runs[key].has_past_tasks |= !matches!(label.token, Token::Key(_));
        restore_answer(router, &mut window, label, answer, Some(key))?;
    }
    router.runs[key].answers = window;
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
    if run.is_live()
        && run
            .spaces()
            .any(|space| router.directory[space].is_closed())
    {
        return Some("is live in a closed space");
    }
    let lane = run.lane.as_ref()?;
    let is_unreadable = |json: &str| serde_json::from_str::<PassedOn>(json).is_err();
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
        (
            lane.passed_on.as_deref().is_some_and(is_unreadable),
            "has constraints that are not JSON",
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

fn restore_keys(router: &mut Router, keys: Vec<SavedLabel>) -> Result<Window, Damage> {
    let mut window = Window::default();
    for key in keys {
        restore_answer(router, &mut window, key, Answer::Accepted, None)?;
    }
    Ok(window)
}

fn restore_answer(
    router: &mut Router,
    window: &mut Window,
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
    let entry = Entry::new(label, saved.digest.map(digest), answer);
    router.answers.push(window, entry);
    Ok(())
}

fn digest(saved: Whole) -> u32 {
    saved.up_to(u32::MAX)
}
