//! A worker restarts with a backlog whose jobs have all completed, far from its server.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use lane_tests::durability::turn::lanes::Worker;
use lane_tests::postgres::Server;
use lane_types::durability::{PostgresStore, Records};
use tokio::runtime::Runtime;

use crate::jobs::{keys, work_through};
use crate::workload::steps;

const JOBS: usize = 5000;
const ROUND_TRIP: Duration = Duration::from_millis(5);

pub(crate) fn measure(server: &Server) {
    server.sql("DROP SCHEMA IF EXISTS lane_types CASCADE");
    let nearby = Records::new(PostgresStore::connect(&server.url()).unwrap());
    let steps = steps(10).into();
    let finish_all = async { work_through(&nearby, 0..JOBS, &steps).join_all().await };
    Runtime::new().unwrap().block_on(finish_all);

    let (url, round_trips) = slow_link(server);
    let records = Records::new(PostgresStore::connect(&url).unwrap());
    println!("\nrestarting {JOBS} completed jobs over a 5 ms link\nthreads  round trips  seconds");
    for threads in [1, 64] {
        round_trips.store(0, Ordering::SeqCst);
        let started = Instant::now();
        let backlog = records.backlog::<Worker>(keys(0..JOBS));
        thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| assert_eq!(backlog.next_key().unwrap(), None));
            }
        });
        let seconds = started.elapsed().as_secs_f64();
        assert_eq!(backlog.completed(), JOBS);
        println!(
            "{threads:7} {:12} {seconds:8.2}",
            round_trips.load(Ordering::SeqCst)
        );
    }
}

/// A URL that leads to the server through a delay, and the count of round trips on it.
fn slow_link(server: &Server) -> (String, Arc<AtomicUsize>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!(
        "postgres://tester@{}/postgres",
        listener.local_addr().unwrap()
    );
    let round_trips = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&round_trips);
    let port = server.port();
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
            let counted = Arc::clone(&counted);
            thread::spawn(move || delay_requests(&client, &server, &counted));
        }
    });
    (url, round_trips)
}

/// A round trip starts with the first bytes that the client sends after it has had an answer.
fn delay_requests(client: &TcpStream, server: &TcpStream, round_trips: &AtomicUsize) {
    let was_answered = AtomicBool::new(true);
    thread::scope(|scope| {
        scope.spawn(|| {
            relay(server, client, || {
                was_answered.store(true, Ordering::SeqCst);
            });
        });
        relay(client, server, || {
            if was_answered.swap(false, Ordering::SeqCst) {
                round_trips.fetch_add(1, Ordering::SeqCst);
                thread::sleep(ROUND_TRIP);
            }
        });
    });
}

fn relay(mut from: &TcpStream, mut to: &TcpStream, before_each_piece: impl Fn()) {
    to.set_nodelay(true).unwrap();
    let mut piece = vec![0; 1 << 16];
    while let Ok(len @ 1..) = from.read(&mut piece) {
        before_each_piece();
        if to.write_all(&piece[..len]).is_err() {
            break;
        }
    }
    let _ = to.shutdown(Shutdown::Both);
}
