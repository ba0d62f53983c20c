//! A server's standbys.

use super::Server;

impl Server {
    /// Starts a copy of it that follows it, asynchronously.
    #[must_use]
    pub fn standby(&self) -> Self {
        let mut standby = self.backup();
        standby.start_on_a_free_port();
        standby
    }

    /// Stops this one for good, and starts a standby of `primary` on its port.
    pub fn become_standby_of(&mut self, primary: &Self) {
        let mut standby = primary.backup();
        standby.port = self.port;
        *self = standby;
        self.restart();
    }

    /// Has every commit from now on wait for a standby.
    pub fn make_standby_synchronous(&self) {
        self.set("synchronous_standby_names", "*");
        self.wait_until("SELECT count(*) > 0 FROM pg_stat_replication WHERE sync_state = 'sync'");
    }

    /// Waits until this standby has all that `primary` has now.
    pub fn catch_up_with(&self, primary: &Self) {
        let end = primary.sql("SELECT pg_current_wal_flush_lsn()");
        self.wait_until(&format!("SELECT pg_last_wal_replay_lsn() >= '{end}'"));
    }

    /// Makes this standby a primary.
    pub fn promote(&self) {
        assert_eq!(self.sql("SELECT pg_promote()"), "t");
    }

    fn backup(&self) -> Self {
        let copy = Self::unmade();
        let mut backup = copy.program("pg_basebackup");
        backup.args(["--no-sync", "--checkpoint=fast", "--write-recovery-conf"]);
        backup.args(["-D", "data", "-U", "tester", "-h", "127.0.0.1"]);
        let output = backup
            .arg("-p")
            .arg(self.port.to_string())
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        copy
    }
}
