//! Carries one value to a thread that blocks for it, for the stores.

use std::sync::{Mutex, mpsc};
use std::time::Duration;

pub(super) use crate::durability::lock;

pub(super) struct Sender<T>(mpsc::Sender<T>);

pub(super) struct Receiver<T> {
    channel: mpsc::Receiver<T>,
    /// What `wait_timeout` took from the channel.
    arrived: Mutex<Option<T>>,
}

pub(super) fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let (sender, channel) = mpsc::channel();
    let arrived = Mutex::new(None);
    (Sender(sender), Receiver { channel, arrived })
}

impl<T> Sender<T> {
    pub(super) fn send(self, value: T) {
        let _ = self.0.send(value);
    }
}

impl<T> Receiver<T> {
    /// Blocks until the value is here or the time is up, and says whether it is here.
    pub(super) fn wait_timeout(&self, timeout: Duration) -> bool {
        let mut arrived = lock(&self.arrived);
        *arrived = self.channel.recv_timeout(timeout).ok();
        arrived.is_some()
    }

    pub(super) fn wait(self) -> T {
        let arrived = lock(&self.arrived).take();
        arrived.unwrap_or_else(|| self.channel.recv().expect("the sender answers"))
    }
}
