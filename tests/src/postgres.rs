//! A real PostgreSQL server on loopback, with a data folder of its own, for one test or benchmark.

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs, thread, time::Duration};

use tempfile::TempDir;

/// The server refuses to run as root, so root runs it as `nobody`.
const NOBODY: u32 = 65534;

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
        let folder = tempfile::tempdir().unwrap();
        let mut server = Self {
            process: None,
            is_root: folder.path().metadata().unwrap().uid() == 0,
            folder,
            port: 0,
        };
        server.give_away(server.folder.path());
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
        // Another test may take the port between the asking and the starting.
        let is_up = (0..5).any(|_| {
            server.port = TcpListener::bind("127.0.0.1:0")
                .unwrap()
                .local_addr()
                .unwrap()
                .port();
            server.try_start()
        });
        assert!(is_up, "{}", server.log());
        server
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
    fn try_sql(&self, sql: &str) -> Result<String, String> {
        let mut psql = self.program("psql");
        psql.args([
            "-XqtA",
            "-U",
            "tester",
            "-d",
            "postgres",
            "-c",
            sql,
            "-p",
            &self.port.to_string(),
        ]);
        let output = psql.arg("-h").arg(self.folder.path()).output().unwrap();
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
fn programs() -> PathBuf {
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
