//! The stored router on a store with a limit on one write: whatever it acknowledged opens.

use lane_types::durability::Records;
use lane_types::routing::{Router, Settings, StoredRouter};

use super::flaky::Flaky;
use super::script::{router_after, typed_events};
use super::stored::{KEY, stored_bytes, with_cast};

const GOAL_BYTES: usize = 30_000;

/// A stored router, and a plain one that is given each event that the stored one acknowledges.
struct Pair {
    records: Records,
    stored: StoredRouter,
    plain: Router,
}

impl Pair {
    fn new(store: &Flaky) -> Self {
        let (records, stored) = with_cast(store.clone());
        let plain = router_after("");
        Self {
            records,
            stored,
            plain,
        }
    }

    fn play(&mut self, script: &str) {
        for event in typed_events(script) {
            self.stored.apply(&event).unwrap().unwrap();
            self.plain.apply(&event).unwrap();
        }
    }

    /// A new run adds its goal to the state. One that exists adds it only to the log.
    fn start(&mut self, run: usize) {
        let goal = "x".repeat(GOAL_BYTES);
        self.play(&format!(
            "lead run.started in=team on=big_{run} goal={goal}"
        ));
    }

    fn reopen(self, give_up: impl FnOnce(StoredRouter)) -> Self {
        give_up(self.stored);
        let stored = StoredRouter::open(&self.records, KEY).unwrap();
        assert!(stored.router().snapshot() == self.plain.snapshot());
        Self { stored, ..self }
    }
}

fn close(stored: StoredRouter) {
    stored.close().unwrap();
}

#[test]
fn a_state_past_the_limit_opens_takes_events_and_settings_and_closes() {
    let store = Flaky::with_longest_write(3 * GOAL_BYTES);
    let mut pair = Pair::new(&store);
    for run in 0..12 {
        pair.start(run);
    }
    let settings = Settings {
        max_live_lanes: usize::MAX,
        ..Settings::default()
    };
    pair.stored.set_settings(settings.clone()).unwrap();
    pair.plain.set_settings(settings);
    for (run, give_up) in (12..).zip([drop, drop, close, drop]) {
        pair = pair.reopen(give_up);
        pair.start(run);
    }
    assert!(store.refused_writes() > 0);

    for run in 0..16 {
        pair.play(&format!(
            "host run.cancel on=big_{run}\nhost run.forget on=big_{run}"
        ));
    }
    pair.reopen(drop);
    assert!(stored_bytes(&store) < GOAL_BYTES);
}

#[test]
fn a_log_past_the_limit_is_shed_so_that_the_record_stays_small() {
    let store = Flaky::with_longest_write(12 * GOAL_BYTES);
    let mut pair = Pair::new(&store);
    for run in 0..4 {
        pair.start(run);
    }
    pair = pair.reopen(close);
    for _ in 0..15 {
        pair.start(0);
    }
    pair = pair.reopen(drop);
    assert!(stored_bytes(&store) < 5 * GOAL_BYTES);
    for _ in 0..100 {
        pair.start(0);
        assert!(stored_bytes(&store) < 70 * GOAL_BYTES);
    }
    pair.reopen(drop);
}

#[test]
fn it_opens_if_a_long_write_costs_its_claim() {
    let store = Flaky::with_longest_write(3 * GOAL_BYTES);
    let mut pair = Pair::new(&store);
    for run in 0..12 {
        pair.start(run);
    }
    store.lose_claims_on_long_writes();
    for run in 12..14 {
        pair = pair.reopen(drop);
        pair.start(run);
    }
    pair.reopen(drop);
}

#[test]
fn a_batch_past_the_limit_is_not_applied_and_its_events_can_be_sent_one_by_one() {
    let mut pair = Pair::new(&Flaky::with_longest_write(3 * GOAL_BYTES));
    let goal = "x".repeat(GOAL_BYTES);
    let starts = (0..4).map(|run| format!("lead run.started in=team on=big_{run} goal={goal}\n"));
    let script: String = starts.collect();
    assert!(pair.stored.apply_all(&typed_events(&script)).is_err());
    assert!(pair.stored.router().run("big_0").is_none());
    pair.play(&script);
    pair.reopen(drop);
}

#[test]
fn whatever_the_limit_and_the_owners_it_equals_a_router_of_what_it_acknowledged() {
    for seed in 0..4 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let store = Flaky::with_longest_write(rng.usize(2..10) * GOAL_BYTES);
        let mut pair = Pair::new(&store);
        for _ in 0..36 {
            let run = rng.usize(..12);
            match rng.u8(..12) {
                0 => pair = pair.reopen(drop),
                1 => pair = pair.reopen(close),
                2 if pair.plain.run(&format!("big_{run}")).is_some() => {
                    pair.play(&format!(
                        "host run.cancel on=big_{run}\nhost run.forget on=big_{run}"
                    ));
                }
                _ => pair.start(run),
            }
        }
        pair.reopen(drop);
        assert!(store.refused_writes() > 0, "seed {seed}");
    }
}
