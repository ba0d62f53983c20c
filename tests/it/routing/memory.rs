//! A long-lived router's memory follows what is live, as the allocator counts it.

use std::ops::Range;

use lane_types::routing::event::{Actor, Body, Scope, Task};
use lane_types::routing::{Event, Router};

use super::script::{play, router_after, send};

const RECENT_KEYS: usize = 10_000;

/// How many more bytes are allocated after `work` than before it.
fn growth(work: impl FnOnce()) -> i64 {
    allocation_counter::measure(work).bytes_current
}

/// Applies an event for each of `keys`, and gives the count of duplicates.
fn keyed(router: &mut Router, keys: Range<usize>, event: &Event) -> usize {
    let is_duplicate = |n: &usize| {
        let event = event.clone().with_key(format!("{n:08}"));
        router.apply(&event).unwrap().duplicate
    };
    keys.filter(is_duplicate).count()
}

fn usage() -> Event {
    let (scope, cost) = (Scope::Step, None);
    Event::new(Actor::harness("lead"), Body::Usage { scope, cost }).on_run("run_0")
}

fn joined() -> Event {
    let participant_id = "cy".into();
    Event::new(Actor::system("host"), Body::SpaceJoined { participant_id }).in_space("team")
}

fn task(n: usize) -> Event {
    let task = Task::to_specialist(format!("t{n}"), "eng", "ada", "Work");
    Event::new(Actor::harness("lead"), Body::Task(task.into())).on_run("run_0")
}

/// Opens, starts and cancels a lane of `run_0`.
fn settle(router: &mut Router, n: usize) {
    router.apply(&task(n)).unwrap();
    let started = Body::RunStarted {
        goal: "Work".into(),
    };
    let started = Event::new(Actor::harness("eng"), started).on_run(format!("run_t{n}"));
    router.apply(&started.with_key(n.to_string())).unwrap();
    from_host(router, Body::RunCancel { reason: None }, n);
}

fn from_host(router: &mut Router, body: Body, lane: usize) {
    let event = Event::new(Actor::system("host"), body).on_run(format!("run_t{lane}"));
    router.apply(&event).unwrap();
}

#[test]
fn a_lead_that_lives_on_keeps_nothing_of_its_forgotten_lanes() {
    let mut router = router_after("");
    let mut live = |lanes: Range<usize>| {
        for n in lanes {
            settle(&mut router, n);
            from_host(&mut router, Body::RunForget, n);
        }
    };
    live(0..100);
    assert!(growth(|| live(100..5000)) < 1000);
}

#[test]
fn trees_harnesses_and_spaces_come_and_go_and_leave_nothing() {
    let mut router = router_after("");
    let mut live = |trees: Range<u32>| {
        for n in trees {
            let tree = format!(
                r#"host harness.added harness_id=h{n} name=H owner=ada autonomy=1
                   host space.opened in=room{n} members=["ada","lead"] direct=true
                   lead run.started in=room{n} on=top{n}
                   lead task on=top{n} task_id=a{n} to=h{n} link_to=side constraints=[1] key=b{n}
                   h{n} task on=run_a{n} task_id=b{n} child={{"label":"Kid"}}
                   h{n} task on=run_a{n} task_id=c{n} to=ghost
                   h{n} question.ask on=run_b{n} ask_id=q key=c{n}
                   host harness.removed harness_id=h{n}
                   host space.closed in=spc_a{n}
                   host space.closed in=room{n}
                   host run.forget on=top{n}"#
            );
            play(&mut router, &tree);
        }
    };
    live(0..20);
    assert!(growth(|| live(20..1020)) < 1000);
}

#[test]
fn the_memory_of_a_peak_is_given_back() {
    let (lanes, mut router) = (0..20_000, router_after(""));
    let peak = growth(|| lanes.clone().for_each(|n| settle(&mut router, n)));
    let freed = growth(|| lanes.for_each(|n| from_host(&mut router, Body::RunForget, n)));
    assert!(peak + freed < peak / 20, "{peak} and {freed}");
    play(&mut router, "lead run.completed on=run_0");
}

#[test]
fn keys_past_the_window_take_no_more_memory() {
    for event in [usage(), joined()] {
        let mut router = router_after("");
        let mut grow = |keys| growth(|| assert_eq!(keyed(&mut router, keys, &event), 0));
        let window = grow(0..2 * RECENT_KEYS);
        // The index may double once more, when removals have used up its empty slots.
        assert!(grow(2 * RECENT_KEYS..8 * RECENT_KEYS) < window / 8);
    }
}

#[test]
fn the_keys_of_forgotten_tasks_stay_within_their_leads_window() {
    let mut router = router_after("");
    let mut live = |lanes: Range<usize>| {
        for n in lanes {
            router.apply(&task(n).with_key(format!("{n:08}"))).unwrap();
            from_host(&mut router, Body::RunCancel { reason: None }, n);
            from_host(&mut router, Body::RunForget, n);
        }
    };
    let window = growth(|| live(0..RECENT_KEYS));
    assert!(growth(|| live(RECENT_KEYS..2 * RECENT_KEYS)) < window / 8);
}

#[test]
fn only_the_oldest_keys_of_the_busy_run_or_of_the_host_are_dropped() {
    let quiet = [
        "host person.added person_id=di key=added",
        "lead run.started in=team on=run_1 key=started",
    ];
    for event in [usage(), joined()] {
        let mut router = router_after(&quiet.join("\n"));
        assert_eq!(keyed(&mut router, 0..RECENT_KEYS + 1, &event), 0);
        assert_eq!(keyed(&mut router, 1..RECENT_KEYS + 1, &event), RECENT_KEYS);
        assert_eq!(keyed(&mut router, 0..1, &event), 0);
        for line in quiet {
            assert!(send(&mut router, line).unwrap().duplicate);
        }
    }
}
