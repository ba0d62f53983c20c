//! From a router to its stored form.

use super::format::{Contents, SavedAnswer, SavedLane, SavedRun, SavedSpace};
use crate::routing::Router;
use crate::routing::state::{Answer, Key, Remembered, Run, Space};

impl Contents {
    pub(super) fn of(router: &Router) -> Self {
        let directory = &router.directory;
        let space = |space: &Space| SavedSpace {
            room: space.room.clone(),
            members: space
                .members
                .iter()
                .map(|&key| directory[key].id.clone())
                .collect(),
        };
        Self {
            settings: router.settings.clone(),
            participants: directory.participants().iter().cloned().collect(),
            spaces: directory.spaces().iter().map(space).collect(),
            runs: router
                .runs
                .iter()
                .map(|run| save_run(router, run))
                .collect(),
            lasting_keys: router.memory.lasting().cloned().collect(),
            recent_keys: router.memory.recent().cloned().collect(),
        }
    }
}

fn save_run(router: &Router, run: &Run) -> SavedRun {
    let directory = &router.directory;
    let space_id = |key: Key<Space>| directory[key].room.id.clone();
    let answer = |kept: &Remembered| {
        let answer = match kept.answer {
            Answer::Accepted => SavedAnswer::Accepted,
            Answer::Opened(_) => SavedAnswer::Opened,
            Answer::Flattened(reason) => SavedAnswer::Flattened(reason),
        };
        (kept.memo.clone(), answer)
    };
    SavedRun {
        id: run.id.clone(),
        harness: directory[run.harness].id.clone(),
        space: space_id(run.space),
        lane: run.lane.as_ref().map(|lane| SavedLane {
            terms: lane.terms.clone(),
            lead: router.runs[lane.lead].id.clone(),
            person: directory[lane.person].id.clone(),
            sent_from: space_id(lane.sent_from),
            also_linked: lane.also_linked.map(space_id),
        }),
        progress: run.progress.clone(),
        answers: router.memory.kept_with(run).map(answer).collect(),
    }
}
