//! Times applying an event against parsing it, a cancel against the size of its subtree, and the
//! stored router against its disk.

mod stored;
mod workload;

use std::hint::black_box;
use std::time::{Duration, Instant};

use lane_types::routing::event::{Actor, Body, Task};
use lane_types::routing::handle::Run;
use lane_types::routing::{Ack, Event, Router, Settings};
use serde_json::Value;
use workload::{Ids, LANES_PER_TREE};

/// Parsing and applying take turns this often, so that both meet the same load on the machine.
const BATCH: usize = 1000;
/// How many lanes each run of a cancelled tree opens.
const WIDTHS: [usize; 5] = [2, 5, 10, 22, 46];

fn main() {
    stored::compare();

    // Cancels come before any large router is dropped, which would leave the allocator in disarray.
    let mut alone = new_router();
    apply_all(&mut alone, &Ids::Short.roster());
    let alone = WIDTHS.map(|width| cancel_per_lane(&mut alone, width));

    println!("    lanes  ids       parse     apply  apply/parse");
    for (lanes, rounds) in [(10_000, 10), (100_000, 1)] {
        for ids in [Ids::Short, Ids::Uuid] {
            compare(ids, lanes, rounds);
        }
    }
    let crowded = {
        let mut router = compare(Ids::Short, 1_000_000, 1);
        WIDTHS.map(|width| cancel_per_lane(&mut router, width))
    };
    compare(Ids::Uuid, 1_000_000, 1);

    println!("\ncancel, per lane cancelled\n  subtree     alone  among 1,000,000 other lanes");
    for ((width, alone), crowded) in WIDTHS.into_iter().zip(alone).zip(crowded) {
        println!("{:>9}  {alone:>5} ns  {crowded:>5} ns", subtree(width));
    }
}

/// The widest cancelled tree is past the default limit.
fn new_router() -> Router {
    Router::new(Settings {
        max_tree_lanes: usize::MAX,
        ..Settings::default()
    })
}

#[derive(Default)]
struct Totals {
    events: u128,
    parse: Duration,
    apply: Duration,
}

/// Prints one row, summed over `rounds` new routers, and returns the last of them.
fn compare(ids: Ids, lanes: usize, rounds: usize) -> Router {
    let mut totals = Totals::default();
    let routers = (0..rounds).map(|_| fill(ids, lanes, &mut totals));
    let router = routers.reduce(|_, next| next).unwrap();
    println!(
        "{lanes:>9}  {:<5}  {:>5} ns  {:>5} ns  {:>11.2}",
        format!("{ids:?}"),
        totals.parse.as_nanos() / totals.events,
        totals.apply.as_nanos() / totals.events,
        totals.apply.div_duration_f64(totals.parse),
    );
    router
}

/// Every tree is under way at once, and each event is for a random one: the worst case for caches.
fn fill(ids: Ids, lanes: usize, totals: &mut Totals) -> Router {
    let mut router = new_router();
    apply_all(&mut router, &ids.roster());
    let life = workload::life();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut under_way: Vec<_> = (0..lanes / LANES_PER_TREE)
        .map(|tree| (tree, life.iter()))
        .collect();
    let mut events = std::iter::from_fn(|| {
        let at = rng.choice(0..under_way.len())?;
        let (tree, steps) = &mut under_way[at];
        let &(run, step) = steps.next()?;
        let event = ids.event(*tree, run, step);
        if steps.len() == 0 {
            drop(under_way.swap_remove(at));
        }
        Some(event)
    });

    loop {
        let batch: Vec<_> = events.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            break;
        }
        let texts: Vec<_> = batch
            .iter()
            .map(|event| serde_json::to_string(event).unwrap())
            .collect();
        totals.parse += time(|| {
            for text in &texts {
                black_box(serde_json::from_str::<Value>(text).unwrap());
            }
        });
        totals.apply += time(|| apply_all(&mut router, &batch));
        totals.events += batch.len() as u128;
    }
    assert_eq!(router.lanes().count(), lanes);
    router
}

fn subtree(width: usize) -> usize {
    width + width.pow(2) + width.pow(3)
}

/// The median time to cancel a run with three full levels of `width` lanes, over its lanes.
fn cancel_per_lane(router: &mut Router, width: usize) -> u128 {
    let mut times = [(); 5].map(|()| {
        let (top, started) = Run::start("hrn_0", "room_0", "top", "Fan out");
        apply_all(router, &[started]);
        let mut level = vec![top];
        for _ in 0..3 {
            let mut below = Vec::new();
            for lead in &level {
                for n in 0..width {
                    let task =
                        Task::to_specialist(format!("{}.{n}", lead.id()), "hrn_0", "usr_0", "Work");
                    let events = router.apply(&lead.task(task).1).unwrap().events;
                    below.push(
                        events
                            .iter()
                            .find_map(|event| Run::accept(event).ok())
                            .unwrap()
                            .0,
                    );
                }
            }
            level = below;
        }
        let cancel =
            Event::new(Actor::person("usr_0"), Body::RunCancel { reason: None }).on_run("top");
        let taken = time(|| {
            assert_eq!(
                router.apply(&cancel).unwrap().events.len(),
                1 + 2 * subtree(width)
            );
        });
        apply_all(
            router,
            &[Event::new(Actor::system("host"), Body::RunForget).on_run("top")],
        );
        taken
    });
    times.sort();
    times[2].as_nanos() / subtree(width) as u128
}

fn apply_all(router: &mut Router, events: &[Event]) {
    for event in events {
        let outcome = black_box(router.apply(event).unwrap());
        assert!(!outcome.duplicate && !matches!(outcome.ack, Ack::Flattened { .. }));
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
