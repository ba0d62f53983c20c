//! A real PostgreSQL server on loopback, with a data folder of its own, for one test or benchmark.

mod replication;
mod session;

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

pub use session::Session;

/// The server refuses to run as root, so root runs it as `nobody`.
const NOBODY: u32 = 65534;

const PATIENCE: Duration = Duration::from_secs(120);

/// A running server, which is stopped when this is dropped.
pub struct Server {
    process: Option<Child>,
    folder: TempDir,
    is_root: bool,
    port: u16,
}

impl Server {
    /// Starts one with the default settings, and the superuser `tester`.
    pub fn start() -> Self {
        let mut server = Self::unmade();
        let mut initdb = server.program("initdb");
        initdb.args([
            "--no-sync",
            "--auth=trust",
            "--username=tester",
            "--locale=C",
            "--encoding=UTF8",
            "data",
        ]);
        let output = initdb.output().expect("PostgreSQL is not installed");
        assert!(output.status.success(), "{output:?}");
        server.start_on_a_free_port();
        server
    }

    /// Changes a setting that needs no restart.
    pub fn set(&self, name: &str, value: &str) {
        self.sql(&format!("ALTER SYSTEM SET {name} = '{value}'"));
        self.sql("SELECT pg_reload_conf()");
        self.wait_until(&format!("SELECT current_setting('{name}') = '{value}'"));
    }

    /// Waits until a query gives true.
    pub fn wait_until(&self, query: &str) {
        let started = Instant::now();
        while self.sql(query) != "t" {
            assert!(started.elapsed() < PATIENCE, "it is still not so: {query}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// The folder of its Unix socket.
    pub fn socket_folder(&self) -> &Path {
        self.folder.path()
    }

    fn unmade() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let server = Self {
            process: None,
            is_root: folder.path().metadata().unwrap().uid() == 0,
            folder,
            port: 0,
        };
        server.give_away(server.folder.path());
        server
    }

    fn start_on_a_free_port(&mut self) {
        // Another test may take the port between the asking and the starting.
        let is_up = (0..5).any(|_| {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            self.port = listener.local_addr().unwrap().port();
            drop(listener);
            self.try_start()
        });
        assert!(is_up, "{}", self.log());
    }

    /// Its port on 127.0.0.1.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// A URL for it.
    pub fn url(&self) -> String {
        format!("postgres://tester@127.0.0.1:{}/postgres", self.port)
    }

    /// Runs SQL, and gives what that prints.
    pub fn sql(&self, sql: &str) -> String {
        self.try_sql(sql).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Writes a file in its data folder, which it reads when it is next started.
    pub fn write(&self, name: &str, contents: &[u8]) {
        use std::os::unix::fs::PermissionsExt;

        let path = self.folder.path().join("data").join(name);
        fs::write(&path, contents).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        self.give_away(&path);
    }

    /// Stops it with no checkpoint and no flush, so that it next starts by recovering.
    pub fn crash(&mut self) {
        if let Some(mut process) = self.process.take() {
            signal(&process, "QUIT");
            process.wait().unwrap();
        }
    }

    /// Crashes it if it runs, and starts it again on the same port.
    pub fn restart(&mut self) {
        self.crash();
        // A client's socket may have the port for a moment.
        assert!((0..100).any(|_| self.try_start()), "{}", self.log());
    }

    fn try_start(&mut self) -> bool {
        let mut postgres = self.program("postgres");
        postgres.args([
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            &self.port.to_string(),
            "-k",
        ]);
        postgres.arg(self.folder.path()).stdout(Stdio::null());
        // By default a standby waits for seconds before it looks for its primary again.
        postgres.args(["-c", "wal_retrieve_retry_interval=100ms"]);
        let log = fs::File::create(self.folder.path().join("log")).unwrap();
        let mut process = postgres.stderr(log).spawn().unwrap();
        while process.try_wait().unwrap().is_none() {
            if self.try_sql("SELECT").is_ok() {
                self.process = Some(process);
                return true;
            }
            thread::sleep(Duration::from_millis(20));
        }
        false
    }

    /// It goes through the socket in the folder, so it reaches this server or none.
    fn psql(&self, user: &str) -> Command {
        let mut psql = self.program("psql");
        psql.args([
            "-XqtA",
            "-v",
            "ON_ERROR_STOP=1",
            "-d",
            "postgres",
            "-U",
            user,
        ]);
        psql.arg("-p").arg(self.port.to_string());
        psql.arg("-h").arg(self.folder.path());
        psql
    }

    fn try_sql(&self, sql: &str) -> Result<String, String> {
        let output = self.psql("tester").args(["-c", sql]).output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
        if output.status.success() {
            return Ok(text(&output.stdout));
        }
        Err(text(&output.stderr))
    }

    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(programs().join(name));
        command.current_dir(self.folder.path());
        if self.is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn give_away(&self, path: &Path) {
        if self.is_root {
            chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.crash();
    }
}

/// Sends a signal, such as `STOP`, to a child process.
pub fn signal(process: &Child, name: &str) {
    let kill = format!("kill -{name} {}", process.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

/// `POSTGRES_BIN`, or where `pg_config` says that the server's programs are.
pub fn programs() -> PathBuf {
    env::var_os("POSTGRES_BIN").map_or_else(
        || {
            let asked = Command::new("pg_config").arg("--bindir").output();
            let folder = asked
                .expect("install PostgreSQL, or set POSTGRES_BIN")
                .stdout;
            String::from_utf8(folder).unwrap().trim().into()
        },
        PathBuf::from,
    )
}
