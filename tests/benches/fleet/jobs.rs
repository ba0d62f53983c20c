//! Four workers share short jobs, through backlogs or through a `FOR UPDATE SKIP LOCKED` queue.

use std::sync::{Arc, Mutex};
use std::{ops::Range, time::Instant};

use lane_tests::durability::turn::lanes::Worker;
use lane_tests::postgres::Server;
use lane_types::durability::{Backlog, Error, Opened, PostgresStore, Records};
use tokio::{runtime::Runtime, sync::Semaphore, task::JoinSet};
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, NoTls, Row};

use crate::workload::{Step, median, rate, steps};

const JOBS: usize = 5000;
/// These come first and are not timed, so that both sides have their connections open and warm.
const WARM_UP: Range<usize> = 0..500;
const TIMED: Range<usize> = WARM_UP.end..WARM_UP.end + JOBS;
const STEPS: usize = 10;
const WORKERS: usize = 4;
const JOBS_AT_A_TIME: usize = 64;
const CONNECTIONS: usize = 8;
const ROUNDS: usize = 9;

const TAKE: &str = "UPDATE jobs SET state = 'running', lease = now() + interval '30 s' WHERE id = (
    SELECT id FROM jobs WHERE state = 'waiting' ORDER BY id FOR UPDATE SKIP LOCKED LIMIT 1
) RETURNING id";
const INSERT: &str = "INSERT INTO job_steps VALUES ($1, $2, $3)";
const FINISH: &str = "UPDATE jobs SET state = 'done' WHERE id = $1";

pub(crate) fn compare(server: &Server) {
    let runtime = Runtime::new().unwrap();
    let steps: Arc<[Step]> = steps(STEPS).into();
    let mut rounds = Vec::new();
    // They take turns, so that both meet the same load on the machine.
    for _ in 0..ROUNDS {
        server.sql("DROP SCHEMA IF EXISTS lane_types CASCADE; CHECKPOINT");
        let (ours, wasted) = runtime.block_on(backlogs(server, &steps));
        server.sql("DROP TABLE IF EXISTS jobs, job_steps; CHECKPOINT");
        let theirs = runtime.block_on(queue(server, &steps));
        rounds.push([ours, theirs, ours / theirs, wasted]);
    }
    let [ours, theirs, ratio, wasted] =
        [0, 1, 2, 3].map(|column| median(rounds.iter().map(|round| round[column])));
    println!("\nbacklogs, jobs/s  SKIP LOCKED, jobs/s  ratio  keys that were busy or settled");
    println!(
        "{ours:16.0} {theirs:20.0} {ratio:6.2} {:30.1}%",
        wasted * 100.0
    );
}

pub(crate) fn keys(jobs: Range<usize>) -> impl Iterator<Item = String> {
    jobs.map(|job| format!("job-{job}"))
}

/// Jobs a second until every worker has seen the end, and the share of keys that it got in vain.
async fn backlogs(server: &Server, steps: &Arc<[Step]>) -> (f64, f64) {
    let mut workers = Vec::new();
    for _ in 0..WORKERS {
        let store = PostgresStore::builder(&server.url()).connections(CONNECTIONS);
        workers.push(Records::new(store.connect_async().await.unwrap()));
    }
    share(&workers, WARM_UP, steps).await;
    let started = Instant::now();
    let in_vain = share(&workers, TIMED, steps).await;
    let handed_out = f64::from(in_vain) + f64::from(u32::try_from(JOBS).unwrap());
    (rate(JOBS, started), f64::from(in_vain) / handed_out)
}

/// Has the workers run these jobs, and gives how many keys they got in vain.
async fn share(workers: &[Records], jobs: Range<usize>, steps: &Arc<[Step]>) -> u32 {
    let start = |records| work_through(records, jobs.clone(), steps);
    let running: Vec<_> = workers.iter().map(start).collect();
    let mut in_vain = 0;
    for tasks in running {
        in_vain += tasks.join_all().await.into_iter().sum::<u32>();
    }
    in_vain
}

/// Starts one worker. Each of its tasks gives how many keys it got in vain.
pub(crate) fn work_through(
    records: &Records,
    jobs: Range<usize>,
    steps: &Arc<[Step]>,
) -> JoinSet<u32> {
    let backlog = Arc::new(records.backlog::<Worker>(keys(jobs)));
    let task = |_| work(records.clone(), Arc::clone(&backlog), Arc::clone(steps));
    (0..JOBS_AT_A_TIME).map(task).collect()
}

async fn work(records: Records, backlog: Arc<Backlog>, steps: Arc<[Step]>) -> u32 {
    let mut in_vain = 0;
    while let Some(key) = backlog.next_key_async().await.unwrap() {
        match records.open_async::<Step, Worker>(&key).await {
            Ok(Opened::Fresh(mut handle)) => {
                for step in &*steps {
                    handle.commit_async(step.clone()).await.unwrap();
                }
                handle.complete_async().await.unwrap();
            }
            Ok(Opened::Leftovers(leftovers)) if backlog.is_settled(&leftovers) => in_vain += 1,
            Err(Error::Busy { .. }) => in_vain += 1,
            other => panic!("{other:?}"),
        }
    }
    assert!(backlog.unfinished().is_empty());
    in_vain
}

/// One round trip to take a job, one for each step and one to finish. Filling the queue is not timed.
async fn queue(server: &Server, steps: &Arc<[Step]>) -> f64 {
    server.sql(
        "CREATE TABLE jobs (id bigint PRIMARY KEY, state text, lease timestamptz);
        CREATE INDEX ON jobs (id) WHERE state = 'waiting';
        CREATE TABLE job_steps (job bigint, number bigint, data bytea, PRIMARY KEY (job, number))",
    );
    let mut pools = Vec::new();
    for _ in 0..WORKERS {
        pools.push(Arc::new(Pool::connect(server).await));
    }
    fill_queue(server, &WARM_UP);
    empty_queue(&pools, steps).await;
    fill_queue(server, &TIMED);
    let started = Instant::now();
    empty_queue(&pools, steps).await;
    let rate = rate(JOBS, started);
    assert_eq!(
        server.sql("SELECT count(*) FROM job_steps"),
        (TIMED.end * STEPS).to_string()
    );
    rate
}

fn fill_queue(server: &Server, Range { start, end }: &Range<usize>) {
    server.sql(&format!(
        "INSERT INTO jobs SELECT id, 'waiting' FROM generate_series({start}, {end} - 1) AS id;
        ANALYZE jobs"
    ));
}

async fn empty_queue(pools: &[Arc<Pool>], steps: &Arc<[Step]>) {
    let mut tasks = JoinSet::new();
    for pool in pools {
        for _ in 0..JOBS_AT_A_TIME {
            tasks.spawn(work_on_queue(Arc::clone(pool), Arc::clone(steps)));
        }
    }
    tasks.join_all().await;
}

async fn work_on_queue(pool: Arc<Pool>, steps: Arc<[Step]>) {
    while let Some(taken) = pool.query(TAKE, &[]).await.pop() {
        let job: i64 = taken.get(0);
        for (number, step) in (1_i64..).zip(&*steps) {
            let json = serde_json::to_vec(step).unwrap();
            pool.query(
                INSERT,
                &[
                    (&job, Type::INT8),
                    (&number, Type::INT8),
                    (&json, Type::BYTEA),
                ],
            )
            .await;
        }
        pool.query(FINISH, &[(&job, Type::INT8)]).await;
    }
}

struct Pool {
    turns: Semaphore,
    idle: Mutex<Vec<Client>>,
}

impl Pool {
    async fn connect(server: &Server) -> Self {
        let mut idle = Vec::new();
        for _ in 0..CONNECTIONS {
            let (client, socket) = tokio_postgres::connect(&server.url(), NoTls).await.unwrap();
            tokio::spawn(socket);
            idle.push(client);
        }
        Self {
            turns: Semaphore::new(CONNECTIONS),
            idle: Mutex::new(idle),
        }
    }

    /// An unnamed statement, as ours are, so that both work behind a transaction pooler.
    async fn query(&self, sql: &str, values: &[(&(dyn ToSql + Sync), Type)]) -> Vec<Row> {
        let _turn = self.turns.acquire().await.unwrap();
        let client = self.idle.lock().unwrap().pop().unwrap();
        let rows = client.query_typed(sql, values).await.unwrap();
        self.idle.lock().unwrap().push(client);
        rows
    }
}
