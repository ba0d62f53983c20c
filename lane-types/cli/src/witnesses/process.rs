//! Runs a program so that nothing it started outlives it, a time limit or Ctrl-C.

use std::path::Path;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::signal;

use super::cannot;
use crate::outcome::Failure;

/// How often a wait looks at the clock and for an interrupt.
pub(super) const TICK: Duration = Duration::from_millis(25);

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A terminal does not signal the groups that we start, so we must live long enough to end them.
pub(super) fn catch_interrupts() -> Result<(), Failure> {
    let signals = [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGHUP,
        #[cfg(unix)]
        signal::SIGQUIT,
    ];
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&IS_INTERRUPTED))
            .map_err(|error| Failure::BadInput(format!("cannot catch Ctrl-C: {error}")))?;
    }
    Ok(())
}

pub(super) fn check_interrupt() -> Result<(), Failure> {
    if IS_INTERRUPTED.load(Relaxed) {
        let message = "interrupted before every cell was tried; the tests have been stopped";
        return Err(Failure::BadInput(message.to_owned()));
    }
    Ok(())
}

/// Starts the program as the leader of a process group of its own.
pub(super) fn start(command: &mut Command) -> Result<Child, Failure> {
    check_interrupt()?;
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let child = command.spawn();
    child.map_err(cannot("run", Path::new(command.get_program())))
}

/// Whether the program succeeded before `has_hung` said so of the time that it had taken. In any case
/// its whole group is ended.
pub(super) fn finish(
    mut child: Child,
    mut has_hung: impl FnMut(Duration) -> bool,
) -> Result<bool, Failure> {
    let leader = child.id();
    let began = Instant::now();
    let (sender, exit) = mpsc::channel();
    let waiter = thread::spawn(move || sender.send(child.wait()));
    let has_succeeded = loop {
        match exit.recv_timeout(TICK) {
            Ok(status) => break status.is_ok_and(|status| status.success()),
            Err(RecvTimeoutError::Timeout)
                if !IS_INTERRUPTED.load(Relaxed) && !has_hung(began.elapsed()) => {}
            Err(_) => break false,
        }
    };
    end_group(leader);
    let _ = waiter.join();
    check_interrupt()?;
    Ok(has_succeeded)
}

#[cfg(unix)]
fn end_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(leader) = Pid::from_raw(leader.cast_signed()) {
        // Mostly there is nobody left in it.
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn end_group(leader: u32) {
    let mut taskkill = Command::new("taskkill");
    taskkill.args(["/F", "/T", "/PID", &leader.to_string()]);
    // Mostly it has ended already.
    let _ = taskkill.output();
}
