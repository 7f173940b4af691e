//! Ctrl-C, as the CLI passes it on.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;

/// Whether the CLI has asked the provider to stop. Shared by all calls of one configuration.
#[derive(Default)]
pub struct Stop {
    is_requested: Mutex<bool>,
    sleepers: Condvar,
    futures: Notify,
}

impl Stop {
    pub fn request(&self) {
        *self.lock() = true;
        self.sleepers.notify_all();
        self.futures.notify_waiters();
    }

    pub fn is_requested(&self) -> bool {
        *self.lock()
    }

    /// Blocks until a stop is requested or the time is up.
    pub fn wait(&self, at_most: Duration) {
        let keep_waiting = |is_requested: &mut bool| !*is_requested;
        drop(self.sleepers.wait_timeout_while(self.lock(), at_most, keep_waiting));
    }

    pub async fn requested(&self) {
        // Made first, so that a request cannot slip in between the look and the wait.
        let notified = self.futures.notified();
        if !self.is_requested() {
            notified.await;
        }
    }

    fn lock(&self) -> MutexGuard<'_, bool> {
        self.is_requested.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
