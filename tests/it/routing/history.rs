//! Seeded random histories, with the router before and after each event.

use std::sync::{Arc, LazyLock};

use lane_types::routing::view::RunView;
use lane_types::routing::{Event, Outcome, Refusal, Router};

use super::random;

const SEEDS: u64 = 32;
pub(super) const EVENTS: usize = 150;

pub(super) struct Step {
    pub(super) before: Arc<Router>,
    pub(super) event: Event,
    pub(super) result: Result<Outcome, Refusal>,
    pub(super) after: Arc<Router>,
}

impl Step {
    /// The outcome, if the event took effect.
    pub(super) fn applied(&self) -> Option<&Outcome> {
        self.result
            .as_ref()
            .ok()
            .filter(|outcome| !outcome.duplicate)
    }
}

/// Made once for all the tests that read them.
static HISTORIES: LazyLock<Vec<Vec<Step>>> = LazyLock::new(|| (0..SEEDS).map(history).collect());

pub(super) fn histories() -> impl Iterator<Item = &'static [Step]> {
    HISTORIES.iter().enumerate().map(|(seed, history)| {
        // The test harness shows this only on failure, where the last line names the seed.
        println!("seed {seed}");
        &history[..]
    })
}

pub(super) fn steps() -> impl Iterator<Item = &'static Step> {
    histories().flatten()
}

/// Nearest first.
pub(super) fn leads_above(run: RunView<'_>) -> impl Iterator<Item = RunView<'_>> {
    std::iter::successors(Some(run), |run| Some(run.as_lane()?.lead())).skip(1)
}

fn history(seed: u64) -> Vec<Step> {
    let (mut rng, mut router) = (fastrand::Rng::with_seed(seed), random::router());
    let mut steps = Vec::<Step>::new();
    let mut before = Arc::new(router.clone());
    for _ in 0..EVENTS {
        let resent = rng.choice(&steps).filter(|_| rng.u8(..12) == 0);
        let event = resent.map_or_else(
            || random::event(&mut rng, &router),
            |step| step.event.clone(),
        );
        let result = router.apply(&event);
        let after = Arc::new(router.clone());
        let before = std::mem::replace(&mut before, Arc::clone(&after));
        steps.push(Step {
            before,
            event,
            result,
            after,
        });
    }
    steps
}
