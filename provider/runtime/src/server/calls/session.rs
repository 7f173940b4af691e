//! Where a configured provider keeps its session.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::behaviour::AnySession;

#[derive(Default)]
pub struct SessionSlot(Mutex<Option<AnySession>>);

impl SessionSlot {
    pub fn lock(&self) -> MutexGuard<'_, Option<AnySession>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The slot goes on the server's async thread, where a session that holds a tokio runtime, or a
/// blocking client built on one, would panic when dropped.
impl Drop for SessionSlot {
    fn drop(&mut self) {
        let Some(session) = self.lock().take() else { return };
        if let Ok(dropping) = thread::Builder::new().spawn(|| drop(session)) {
            _ = dropping.join();
        }
    }
}
