//! How late a 1 ms timer fires, on a runtime with one thread, while that cancels 200 tasks.

use std::future;
use std::time::{Duration, Instant};

use lane_tests::durability::turn::lanes::Lane;
use lane_tests::postgres::Server;
use lane_types::durability::{FolderStore, PostgresStore, Records};
use tokio::{runtime::Builder, task::JoinSet, time};

use crate::workload::{median, steps};

const TASKS: usize = 200;
const ROUNDS: usize = 21;
const TICK: Duration = Duration::from_millis(1);

/// Long enough for every ending to be written.
const TICKS: usize = 150;

pub(crate) fn compare(server: &Server) {
    let folder = tempfile::tempdir().unwrap();
    let stores = [
        None,
        Some(Records::new(FolderStore::open(&folder).unwrap())),
        Some(Records::new(PostgresStore::connect(&server.url()).unwrap())),
    ];
    let runtime = Builder::new_current_thread().enable_time().build().unwrap();
    let round = |_| {
        stores
            .each_ref()
            .map(|it| runtime.block_on(worst_delay(it.as_ref())))
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    let worst = [0, 1, 2].map(|at| median(rounds.iter().map(|it| it[at])));

    println!("\nhandles     worst delay, ms  ratio");
    for (name, delay) in ["none", "a folder", "PostgreSQL"].into_iter().zip(worst) {
        println!("{name:10} {delay:16.2} {:6.2}", delay / worst[0]);
    }
}

async fn worst_delay(records: Option<&Records>) -> f64 {
    let mut tasks = JoinSet::new();
    for (task, step) in steps(TASKS).into_iter().enumerate() {
        let mut held = None;
        if let Some(records) = records {
            let opened = records.open_async::<_, Lane>(&format!("task-{task}")).await;
            let handle = held.insert(opened.unwrap().start_fresh_async().await.unwrap());
            handle.commit_async(step).await.unwrap();
        }
        tasks.spawn(async move {
            let _held = held;
            future::pending::<()>().await;
        });
    }
    time::sleep(TICK).await;

    tasks.abort_all();
    let mut worst = Duration::ZERO;
    for _ in 0..TICKS {
        let set = Instant::now();
        time::sleep(TICK).await;
        worst = worst.max(set.elapsed().saturating_sub(TICK));
    }
    if let Some(records) = records {
        records.flush_async().await.unwrap();
    }
    worst.as_secs_f64() * 1e3
}
