//! When a call's time is up.

use std::time::{Duration, Instant};

use schema_core::{TIMEOUTS, Timeout};

use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy)]
pub struct Deadline {
    at: Instant,
    timeout: Timeout,
}

impl Deadline {
    /// The deadline that long from now. `None` if that is later than a clock can say.
    pub fn after(duration: Duration, timeout: Timeout) -> Option<Self> {
        Some(Self { at: Instant::now().checked_add(duration)?, timeout })
    }

    pub fn time_left(self) -> Duration {
        self.at.saturating_duration_since(Instant::now())
    }

    pub fn missed(self) -> Diagnostic {
        let Timeout { operation, default } = self.timeout;
        let detail = format!(
            "The {operation} did not finish in time, and the service may still be working on it. \
             To wait longer, raise `{operation}` in the `{TIMEOUTS}` block. Its default is {default}."
        );
        Diagnostic::error("Timed out", detail)
    }
}
