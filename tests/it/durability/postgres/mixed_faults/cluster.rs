//! The servers and the worker processes, and the faults that befall them.

use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{env, mem, thread, time::Instant};

use fastrand::Rng;
use lane_tests::postgres::{Session, signal};

use super::history::{History, Time, has_completed_since, lines_of, now};
use super::*;

/// Each worker's lease and `target_session_attrs`. Only a long lease is sure to outlive a failover,
/// and only a short one to run out in a stall.
const WORKERS: [(Duration, &str); 3] = [
    (Duration::from_secs(30), "read-write"),
    (LEASE, "read-write"),
    (LEASE, "any"),
];

pub(super) struct Cluster {
    workers: Vec<Process>,
    /// How many workers there have been.
    started: usize,
    primary: Server,
    standby: Server,
    logs: TempDir,
    locker: Option<Session>,
    fillers: Vec<Session>,
    frozen: Option<(usize, Time)>,
    counter: Option<Counter>,
    history: History,
    random: Rng,
}

struct Process {
    number: usize,
    child: Child,
}

/// Watches how many connections the primary has from each worker.
struct Counter {
    stop: mpsc::Sender<()>,
    most: thread::JoinHandle<usize>,
}

impl Cluster {
    pub(super) fn start(random: Rng) -> Self {
        let mut primary = Server::start();
        // Few, so that they are soon filled; and room for this test's own.
        let settings = "max_connections = 32\nsuperuser_reserved_connections = 6\n";
        primary.write("postgresql.auto.conf", settings.as_bytes());
        primary.restart();
        connect(patient(&add_user(&primary, "worker")));
        let mut cluster = Self {
            workers: Vec::new(),
            started: 0,
            standby: primary.standby(),
            counter: Some(Counter::start(&primary)),
            primary,
            logs: tempfile::tempdir().unwrap(),
            locker: None,
            fillers: Vec::new(),
            frozen: None,
            history: History::default(),
            random,
        };
        for place in 0..WORKERS.len() {
            cluster.start_worker(place);
        }
        cluster
    }

    fn start_worker(&mut self, place: usize) {
        let number = self.started;
        self.started += 1;
        let log = self.log_of(number);
        fs::write(&log, "").unwrap();
        let (primary, standby) = (self.primary.port(), self.standby.port());
        let (lease, wanted) = WORKERS[place];
        let url = format!(
            "postgres://worker@127.0.0.1:{primary},127.0.0.1:{standby}/postgres\
             ?application_name=worker_{number}&target_session_attrs={wanted}"
        );
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--ignored", "--exact", worker::TEST]);
        command.env(worker::URL, url).env(worker::LOG, log);
        command.env(worker::LEASE_SECONDS, lease.as_secs().to_string());
        command.env("FAULT_SEED", self.random.u64(..).to_string());
        let child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        self.workers.insert(place, Process { number, child });
    }

    fn log_of(&self, worker: usize) -> PathBuf {
        self.logs.path().join(worker.to_string())
    }

    /// Waits until every worker has completed an attempt that it began after this was called.
    pub(super) fn wait_for_work(&mut self) {
        let (since, started) = (now(), Instant::now());
        for worker in &self.workers {
            while !has_completed_since(&self.log_of(worker.number), since) {
                if started.elapsed() > PATIENCE / 2 {
                    self.history.stuck.push(format!("worker {}", worker.number));
                    break;
                }
                thread::sleep(Duration::from_millis(200));
            }
        }
    }

    pub(super) fn begin(&mut self, fault: Fault) {
        match fault {
            Fault::KillWorker => {
                let place = self.random.usize(..WORKERS.len());
                self.workers.remove(place);
                self.start_worker(place);
            }
            Fault::FreezeWorker => {
                let worker = &self.workers[self.random.usize(..WORKERS.len())];
                self.frozen = Some((worker.number, now()));
                signal(&worker.child, "STOP");
            }
            Fault::LockRows => self.lock(
                "SELECT FROM lane_types.lane_records WHERE attempt IS NOT NULL
                ORDER BY expires DESC LIMIT 3 FOR UPDATE SKIP LOCKED",
            ),
            Fault::LockTables => {
                let tables = "SELECT 'lane_types.' || tablename FROM pg_tables
                    WHERE schemaname = 'lane_types' AND tablename <> 'lane_version' ORDER BY 1 DESC";
                let tables = self.primary.sql(tables);
                let mut tables: Vec<_> = tables.lines().collect();
                if self.random.bool() {
                    tables = vec![self.random.choice(tables).unwrap()];
                }
                let mode = self.random.choice(["SHARE", "ACCESS EXCLUSIVE"]).unwrap();
                self.lock(&format!("LOCK {} IN {mode} MODE", tables.join(",")));
            }
            Fault::FillConnections => self.fillers.extend(self.primary.fill("worker")),
        }
    }

    /// One session takes all the locks, since a second would wait for the first.
    fn lock(&mut self, locks: &str) {
        let is_taken = self
            .locker
            .as_mut()
            .is_some_and(|locker| locker.sql(locks).is_some());
        if !is_taken {
            self.locker = Some(self.primary.holding(locks));
        }
    }

    pub(super) fn end_faults(&mut self) {
        self.locker = None;
        self.fillers.clear();
        if let Some((number, since)) = self.frozen.take() {
            for worker in self.workers.iter().filter(|worker| worker.number == number) {
                signal(&worker.child, "CONT");
            }
            self.history.freezes.push((number, since..now()));
        }
    }

    pub(super) fn fail_over(&mut self, failover: Failover) {
        const LAG: Duration = Duration::from_millis(500);
        self.stop_counting();
        let began = now();
        match failover {
            Failover::ToLaggingStandby => {
                self.standby.catch_up_with(&self.primary);
                self.standby.crash();
                thread::sleep(LAG);
                self.primary.crash();
                self.history.lags.push(began..now());
            }
            Failover::ToSynchronousStandby => {
                self.primary.make_standby_synchronous();
                self.standby.catch_up_with(&self.primary);
                self.standby.crash();
                thread::sleep(LAG);
                // The commits that were waiting are sent again, and find themselves made.
                self.primary.restart();
                self.primary.wait_until(
                    "SELECT count(*) > 1 FROM pg_stat_activity WHERE wait_event = 'SyncRep'",
                );
                thread::sleep(LAG);
                self.primary.crash();
            }
        }
        self.standby.restart();
        self.standby.promote();
        mem::swap(&mut self.primary, &mut self.standby);
        self.history.outages.push(began..now());
        self.counter = Some(Counter::start(&self.primary));
        self.standby.become_standby_of(&self.primary);
    }

    fn stop_counting(&mut self) {
        let Counter { stop, most } = self.counter.take().unwrap();
        drop(stop);
        self.history.most_connections = self.history.most_connections.max(most.join().unwrap());
    }

    /// Kills the workers and ends their claims, so that every attempt has a frame.
    pub(super) fn stop_workers(&mut self) -> History {
        self.stop_counting();
        self.workers.clear();
        self.primary
            .wait_until("SELECT count(*) = 0 FROM pg_stat_activity WHERE usename = 'worker'");
        self.primary
            .sql("UPDATE lane_types.lane_records SET claim = NULL, attempt = NULL");
        for worker in 0..self.started {
            for line in lines_of(&self.log_of(worker)) {
                self.history.add(worker, line);
            }
        }
        mem::take(&mut self.history)
    }

    pub(super) fn records(&self) -> Records {
        connect(patient(&self.primary.url()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Counter {
    fn start(primary: &Server) -> Self {
        const MOST: &str = "SELECT coalesce(max(count), 0) FROM (
            SELECT count(*) FROM pg_stat_activity WHERE application_name LIKE 'worker%'
            GROUP BY application_name) AS counts";
        let mut session = primary.session("tester").unwrap();
        let (stop, stopped) = mpsc::channel();
        let most = thread::spawn(move || {
            let mut counts = Vec::new();
            while stopped.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout)
                && let Some(lines) = session.sql(MOST)
            {
                counts.push(lines[0].parse::<usize>().unwrap());
            }
            // The process of a connection that was closed takes a moment to go.
            let lasting = counts.windows(2).map(|pair| pair[0].min(pair[1]));
            lasting.max().unwrap_or(0)
        });
        Self { stop, most }
    }
}
