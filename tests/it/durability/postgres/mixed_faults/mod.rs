//! Worker processes share keys on a primary and a standby, through a seeded mix of faults. They log
//! all that they send and hear, and the store is then held to that history.
//!
//! `FAULT_SEED` chooses the mix, and `FAULT_ROUNDS` how many times every fault is met.

mod checks;
mod cluster;
mod history;
mod worker;

use std::{env, thread};

use fastrand::Rng;

use super::*;
use cluster::Cluster;

#[derive(Clone, Copy, Debug)]
enum Fault {
    KillWorker,
    FreezeWorker,
    LockRows,
    LockTables,
    FillConnections,
}

#[derive(Clone, Copy, Debug)]
enum Failover {
    ToLaggingStandby,
    ToSynchronousStandby,
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn the_store_keeps_its_promises() {
    let seed = setting("FAULT_SEED", 1);
    let mut random = Rng::with_seed(seed);
    let mut cluster = Cluster::start(random.fork());
    for _ in 0..setting("FAULT_ROUNDS", 1) {
        let mut faults = [
            Fault::KillWorker,
            Fault::FreezeWorker,
            Fault::LockRows,
            Fault::LockTables,
            Fault::FillConnections,
        ];
        let mut failovers = [Failover::ToLaggingStandby, Failover::ToSynchronousStandby];
        random.shuffle(&mut faults);
        random.shuffle(&mut failovers);
        let (some, the_rest) = faults.split_at(random.usize(1..faults.len()));

        for (faults, failover) in [some, the_rest].into_iter().zip(failovers) {
            println!("{faults:?}, then {failover:?}");
            cluster.wait_for_work();
            for &fault in faults {
                cluster.begin(fault);
                thread::sleep(Duration::from_millis(random.u64(0..200)));
            }
            thread::sleep(PAST_THE_LEASE);
            cluster.end_faults();
            cluster.wait_for_work();
            cluster.fail_over(failover);
        }
    }
    cluster.wait_for_work();

    let history = cluster.stop_workers();
    let breaches = checks::breaches(&history, &cluster.records());
    println!("{}", history.summary());
    assert!(
        breaches.is_empty(),
        "with FAULT_SEED={seed}:\n{}",
        breaches.join("\n")
    );
}
