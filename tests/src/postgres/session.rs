//! Connections that stay open, to hold locks or to fill a server.

use std::io::{BufRead, BufReader, Write};
use std::iter;
use std::process::{Child, ChildStdout, Stdio};

use super::Server;

/// One connection to a server, which holds its locks until this is dropped.
pub struct Session {
    psql: Child,
    output: BufReader<ChildStdout>,
}

impl Server {
    /// Opens a connection, unless the server turns it away.
    pub fn session(&self, user: &str) -> Option<Session> {
        let mut psql = self.psql(user);
        psql.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut psql = psql.stderr(Stdio::null()).spawn().unwrap();
        let output = BufReader::new(psql.stdout.take().unwrap());
        let mut session = Session { psql, output };
        session.sql("SELECT").map(|_| session)
    }

    /// Runs SQL that takes locks, in a transaction that stays open.
    pub fn holding(&self, locks: &str) -> Session {
        // A deadlock with the server's other clients may end a try.
        let mut tries = (0..10).filter_map(|_| {
            let mut session = self.session("tester")?;
            session.sql(&format!("BEGIN; {locks}")).map(|_| session)
        });
        tries.next().unwrap_or_else(|| panic!("{}", self.log()))
    }

    /// Takes every connection that is left to a `user` who is not a superuser.
    pub fn fill(&self, user: &str) -> Vec<Session> {
        iter::from_fn(|| self.session(user)).collect()
    }
}

impl Session {
    /// Runs SQL, and gives the lines that it prints. `None` if it fails, which ends the session.
    pub fn sql(&mut self, sql: &str) -> Option<Vec<String>> {
        const END: &str = "(end)";
        writeln!(self.psql.stdin.as_mut()?, "{sql};\n\\echo {END}").ok()?;
        let mut lines = Vec::new();
        for line in (&mut self.output).lines() {
            match line.ok()? {
                line if line == END => return Some(lines),
                line => lines.push(line),
            }
        }
        None
    }
}

/// Waiting closes its input, which ends it.
impl Drop for Session {
    fn drop(&mut self) {
        self.psql.wait().unwrap();
    }
}
