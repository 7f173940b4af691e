//! Ctrl-C, as the CLI passes it on.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Whether the CLI has asked the provider to stop. Shared by all calls of one configuration.
#[derive(Default)]
pub struct Stop {
    is_requested: Mutex<bool>,
    sleepers: Condvar,
}

impl Stop {
    pub fn request(&self) {
        *self.lock() = true;
        self.sleepers.notify_all();
    }

    pub fn is_requested(&self) -> bool {
        *self.lock()
    }

    /// Blocks until a stop is requested or the time is up.
    pub fn wait(&self, at_most: Duration) {
        let keep_waiting = |is_requested: &mut bool| !*is_requested;
        drop(self.sleepers.wait_timeout_while(self.lock(), at_most, keep_waiting));
    }

    fn lock(&self) -> MutexGuard<'_, bool> {
        self.is_requested.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
