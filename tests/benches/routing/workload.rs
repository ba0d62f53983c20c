//! The events that the benchmark applies.

use lane_types::routing::event::{Actor, Autonomy, Body, ContextUsage, Scope, Task};
use lane_types::routing::{Cost, Event, Usd};

pub(crate) const LANES_PER_TREE: usize = 10;
/// The lead of each lane in a tree, where 0 is the tree's first run and lanes count from 1.
const LEADS: [usize; LANES_PER_TREE] = [0, 0, 0, 0, 0, 1, 1, 2, 6, 6];
/// The lanes that are transient children.
const CHILDREN: [usize; 2] = [5, 10];
const PEOPLE: usize = 100;
const HARNESSES: usize = 20;

/// How ids look: `run_17`, or `run_` and a UUID.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ids {
    Short,
    Uuid,
}

/// One event of a tree's life, about one of its runs.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Start,
    Task,
    Usage(u8),
    Context,
    Ask,
    Answer,
    Complete,
    Deliver,
    Cancel,
}

/// A tree's whole life: 10 lanes on three levels, of which 2 ask, 1 is cancelled and 9 deliver.
pub(crate) fn life() -> Vec<(usize, Step)> {
    let lanes = 1..=LANES_PER_TREE;
    let mut steps = vec![(0, Step::Start)];
    steps.extend(
        lanes
            .clone()
            .flat_map(|n| [(n, Step::Task), (n, Step::Start)]),
    );
    for step in [Step::Usage(0), Step::Context, Step::Usage(1)] {
        steps.extend(lanes.clone().map(|n| (n, step)));
    }
    steps.extend([
        (2, Step::Ask),
        (7, Step::Ask),
        (2, Step::Answer),
        (7, Step::Answer),
    ]);
    steps.push((4, Step::Cancel));
    for n in lanes.rev().filter(|&n| n != 4) {
        steps.extend([(n, Step::Complete), (n, Step::Deliver)]);
    }
    steps.push((0, Step::Complete));
    steps
}

impl Ids {
    fn id(self, prefix: &str, n: usize) -> String {
        match self {
            Self::Short => format!("{prefix}_{n}"),
            Self::Uuid => format!(
                "{prefix}_{:08x}-7c1e-4b9a-a3f0-{n:012x}",
                n * 7919 % 0xffff_fffb
            ),
        }
    }

    /// 100 people, each in one space with all of 20 harnesses.
    pub(crate) fn roster(self) -> Vec<Event> {
        let people = (0..PEOPLE).map(|n| Body::PersonAdded {
            person_id: self.id("usr", n).into(),
            name: None,
        });
        let harnesses = (0..HARNESSES).map(|n| Body::HarnessAdded {
            harness_id: self.id("hrn", n).into(),
            name: format!("Harness {n}"),
            owner: self.id("usr", 0).into(),
            autonomy: Autonomy::Two,
            budget_usd: None,
        });
        let from_host = |body| Event::new(Actor::system("host"), body);
        let spaces = (0..PEOPLE).map(|n| {
            let members = (0..HARNESSES)
                .map(|n| self.id("hrn", n))
                .chain([self.id("usr", n)]);
            let body = Body::SpaceOpened {
                members: members.map(Into::into).collect(),
                title: None,
                opened_by: None,
                direct: false,
            };
            from_host(body).in_space(self.id("room", n))
        });
        people
            .chain(harnesses)
            .map(from_host)
            .chain(spaces)
            .collect()
    }

    /// Tasks and usage carry an idempotency key, as the events that a retry would most harm.
    pub(crate) fn event(self, tree: usize, n: usize, step: Step) -> Event {
        let serial = |n| tree * (LANES_PER_TREE + 1) + n;
        let lead = || LEADS[n - 1];
        let harness = |n| {
            let driver = if CHILDREN.contains(&n) {
                LEADS[n - 1]
            } else {
                n
            };
            self.id("hrn", (tree + driver) % HARNESSES)
        };
        let (person, lane) = (self.id("usr", tree % PEOPLE), self.id("lane", serial(n)));
        let on = |n, actor, body| Event::new(actor, body).on_run(self.id("run", serial(n)));
        let by = |n, body| on(n, Actor::harness(harness(n)), body);
        let key = |nth| self.id("key", serial(n) * 3 + nth);
        let goal = "Find out why the nightly build fails, and fix it";
        let cost = Some(Cost::from(Usd::from_cents(3)));
        match step {
            Step::Start if n == 0 => by(n, Body::RunStarted { goal: goal.into() })
                .in_space(self.id("room", tree % PEOPLE)),
            Step::Start => by(n, Body::RunStarted { goal: goal.into() }),
            Step::Task => {
                let task = if CHILDREN.contains(&n) {
                    Task::to_child(lane, "Scout", person, goal)
                } else {
                    Task::to_specialist(lane, harness(n), person, goal)
                };
                by(lead(), Body::Task(Box::new(task))).with_key(key(2))
            }
            Step::Usage(nth) => by(
                n,
                Body::Usage {
                    scope: Scope::Step,
                    cost,
                },
            )
            .with_key(key(nth.into())),
            Step::Context => by(
                n,
                Body::ContextUsage(ContextUsage {
                    used_tokens: 41_000,
                    limit_tokens: 200_000,
                }),
            ),
            Step::Ask => by(
                n,
                Body::QuestionAsk {
                    ask_id: key(0).into(),
                },
            ),
            Step::Answer => on(
                n,
                Actor::person(person),
                Body::QuestionAnswered {
                    ask_id: key(0).into(),
                },
            ),
            Step::Cancel => on(n, Actor::person(person), Body::RunCancel { reason: None }),
            Step::Complete => {
                let summary =
                    "A stale cache entry broke it; the key now holds the lock file".into();
                by(
                    n,
                    Body::RunCompleted {
                        summary,
                        cost,
                        direct: false,
                    },
                )
            }
            Step::Deliver => by(
                lead(),
                Body::LaneDelivered {
                    lane_id: lane.into(),
                },
            ),
        }
    }
}
