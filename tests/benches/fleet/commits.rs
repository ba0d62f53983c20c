//! Many lanes commit durable steps at once, each as a task.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use lane_tests::durability::turn::lanes::Lane;
use lane_tests::postgres::Server;
use lane_types::durability::{Handle, PostgresStore, Records};
use tokio::{runtime::Runtime, sync::Semaphore, task::JoinSet};
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, NoTls, Statement};

use crate::workload::{Step, median, percentile, rate, steps};

const CONNECTIONS: usize = 8;

const INSERT: &str = "INSERT INTO steps VALUES ($1, $2, $3)";

/// Each baseline with whether it prepares its statement, which a transaction pooler can break.
const WRITERS: [(&str, Option<bool>); 3] = [
    ("ours", None),
    ("INSERT", Some(false)),
    ("prepared INSERT", Some(true)),
];

/// Commits a second, then the median and 99th-percentile latency in milliseconds.
type Figures = [f64; 3];

trait Committer: Send + 'static {
    fn commit(&mut self, step: Step) -> impl Future<Output = ()> + Send;
}

pub(crate) fn compare(server: &Server) {
    let runtime = Runtime::new().unwrap();
    println!("lanes  writer              commits/s  median ms   p99 ms  ours ÷ it");
    for (lanes, each, rounds) in [(1, 500, 11), (16, 250, 7), (1000, 20, 9), (10_000, 4, 3)] {
        let steps = steps(each);
        // They take turns, so that all meet the same load on the machine.
        let round = |_| {
            WRITERS.map(|(_, prepares)| {
                server.sql("DROP SCHEMA IF EXISTS lane_types CASCADE; DROP TABLE IF EXISTS steps; CHECKPOINT");
                match prepares {
                    Some(prepares) => runtime.block_on(inserts(server, prepares, lanes, &steps)),
                    None => runtime.block_on(ours(server, lanes, &steps)),
                }
            })
        };
        let rounds: Vec<_> = (0..rounds).map(round).collect();
        for (writer, (name, _)) in WRITERS.into_iter().enumerate() {
            let [rate, usual, slow] =
                [0, 1, 2].map(|at| median(rounds.iter().map(|round| round[writer][at])));
            let ratio = median(rounds.iter().map(|round| round[0][0] / round[writer][0]));
            println!("{lanes:5}  {name:18} {rate:10.0} {usual:10.2} {slow:8.2} {ratio:10.2}");
        }
    }
}

async fn ours(server: &Server, lanes: usize, steps: &[Step]) -> Figures {
    let store = PostgresStore::builder(&server.url()).connections(CONNECTIONS);
    let records = Records::new(store.connect_async().await.unwrap());
    let open = |lane| {
        let records = records.clone();
        async move {
            let opened = records
                .open_async::<Step, Lane>(&format!("job-{lane}"))
                .await;
            opened.unwrap().start_fresh_async().await.unwrap()
        }
    };
    let handles = (0..lanes)
        .map(open)
        .collect::<JoinSet<_>>()
        .join_all()
        .await;
    let figures = measure(handles, steps).await;
    records.flush_async().await.unwrap();
    figures
}

impl Committer for Handle<Step, Lane> {
    async fn commit(&mut self, step: Step) {
        self.commit_async(step).await.unwrap();
    }
}

/// The usual checkpointer at its best: one round trip for each step, and a pool that costs nothing.
async fn inserts(server: &Server, prepares: bool, lanes: usize, steps: &[Step]) -> Figures {
    server
        .sql("CREATE TABLE steps (key text, number bigint, data bytea, PRIMARY KEY (key, number))");
    let mut idle = Vec::new();
    for _ in 0..CONNECTIONS {
        let (client, socket) = tokio_postgres::connect(&server.url(), NoTls).await.unwrap();
        tokio::spawn(socket);
        let insert = client.prepare(INSERT).await.unwrap();
        idle.push((client, prepares.then_some(insert)));
    }
    let pool = Arc::new((Semaphore::new(CONNECTIONS), Mutex::new(idle)));
    let inserter = |lane| Inserter {
        pool: Arc::clone(&pool),
        key: format!("job-{lane}"),
        number: 0,
    };
    measure((0..lanes).map(inserter).collect(), steps).await
}

type Pool = (Semaphore, Mutex<Vec<(Client, Option<Statement>)>>);

struct Inserter {
    pool: Arc<Pool>,
    key: String,
    number: i64,
}

impl Committer for Inserter {
    async fn commit(&mut self, step: Step) {
        self.number += 1;
        let (json, (turns, idle)) = (serde_json::to_vec(&step).unwrap(), &*self.pool);
        let _turn = turns.acquire().await.unwrap();
        let (client, insert) = idle.lock().unwrap().pop().unwrap();
        if let Some(insert) = &insert {
            client
                .execute(insert, &[&self.key, &self.number, &json])
                .await
                .unwrap();
        } else {
            let row: [(&(dyn ToSql + Sync), _); 3] = [
                (&self.key, Type::TEXT),
                (&self.number, Type::INT8),
                (&json, Type::BYTEA),
            ];
            client.query_typed(INSERT, &row).await.unwrap();
        }
        idle.lock().unwrap().push((client, insert));
    }
}

/// Opening and ending are not timed. Nor is a first pass, which opens and warms the connections.
async fn measure(lanes: Vec<impl Committer>, steps: &[Step]) -> Figures {
    let (lanes, _) = commit_all(lanes, &steps[..steps.len() / 4]).await;
    let (_still_open, figures) = commit_all(lanes, steps).await;
    figures
}

async fn commit_all<C: Committer>(lanes: Vec<C>, steps: &[Step]) -> (Vec<C>, Figures) {
    let copies = vec![steps.to_vec(); lanes.len()];
    let started = Instant::now();
    let mut tasks = JoinSet::new();
    for (mut lane, steps) in lanes.into_iter().zip(copies) {
        tasks.spawn(async move {
            let mut millis = Vec::with_capacity(steps.len());
            for step in steps {
                let asked = Instant::now();
                lane.commit(step).await;
                millis.push(asked.elapsed().as_secs_f64() * 1e3);
            }
            (lane, millis)
        });
    }
    let finished = tasks.join_all().await;
    let rate = rate(finished.len() * steps.len(), started);
    let (lanes, millis): (Vec<_>, Vec<_>) = finished.into_iter().unzip();
    let mut millis = millis.concat();
    let usual = percentile(&mut millis, 50);
    let slow = percentile(&mut millis, 99);
    (lanes, [rate, usual, slow])
}
