//! Where a configured provider keeps its session.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::behaviour::{AnySession, Unconfigured};
use crate::diagnostic::{Absence, Result};
use crate::registry::Provider;
use crate::schema::UnknownSettings;
use crate::value::Value;

#[derive(Clone)]
pub enum Session {
    Ready(AnySession),
    Unconfigured(Arc<Unconfigured>),
}

impl Session {
    pub fn start(provider: &Provider, settings: Value) -> Result<Self> {
        let choice = provider.schema.unknown_settings;
        let Some(unconfigured) = Unconfigured::by(&settings, choice) else {
            return (provider.configure)(settings).map(Self::Ready);
        };
        if choice == UnknownSettings::Accept {
            match (provider.configure)(settings) {
                Err(error) if error.absence == Some(Absence::Unknown) => {}
                outcome => return outcome.map(Self::Ready),
            }
        }
        Ok(Self::Unconfigured(Arc::new(unconfigured)))
    }
}

#[derive(Default)]
pub struct SessionSlot(Mutex<Option<Session>>);

impl SessionSlot {
    pub fn lock(&self) -> MutexGuard<'_, Option<Session>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Drops the session on a thread of its own. The slot is dropped on the server's async thread,
/// where dropping a tokio runtime, or a blocking client built on one, would panic.
impl Drop for SessionSlot {
    fn drop(&mut self) {
        let Some(session) = self.lock().take() else { return };
        if let Ok(dropping) = thread::Builder::new().spawn(|| drop(session)) {
            _ = dropping.join();
        }
    }
}
