//! Catches panics, so that one fails its own call and no other.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use crate::diagnostic::{Diagnostic, Result};

thread_local! {
    static LOCATION: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Installs a hook that logs each panic and notes its location. The message may quote a secret, so
/// only a debug build logs it, and no diagnostic holds it.
pub fn install_hook() {
    panic::set_hook(Box::new(|panic| {
        let location = panic.location().map(ToString::to_string).unwrap_or_default();
        if cfg!(debug_assertions) {
            log::error!("{panic}");
        } else {
            log::error!("panicked at {location}");
        }
        LOCATION.set(location);
    }));
}

pub fn catch<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(call))
        .unwrap_or_else(|_| Err(Diagnostic::bug(format!("It panicked at {}.", LOCATION.take()))))
}
