//! Waiting for time to pass, for a future, or for something to be ready. Each wait ends at Ctrl-C
//! and at the call's deadline.

use std::future::pending;
use std::sync::OnceLock;
use std::time::Duration;

use tokio::runtime::{Builder, Handle};

use super::{Configure, Context, Deadline, Scope, Stop};
use crate::diagnostic::{Diagnostic, Result};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// How long [`Context::finish`] goes on after Ctrl-C: enough for a request that is under way.
const GRACE: Duration = Duration::from_secs(10);

impl<P: Configure> Context<'_, P> {
    /// Whether the user has interrupted the run. Slow behaviour should look now and then.
    pub fn is_stopping(&self) -> bool {
        self.stop.is_requested()
    }

    /// How long until the call's deadline, if the schema gives it one with `timeouts`.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(Deadline::time_left)
    }

    /// Waits that long, or fails as soon as the user interrupts the run or the time is up.
    pub fn sleep(&self, duration: Duration) -> Result<()> {
        let in_the_way = self.deadline.filter(|deadline| deadline.time_left() <= duration);
        self.stop.wait(in_the_way.map_or(duration, Deadline::time_left));
        match in_the_way {
            _ if self.is_stopping() => Err(interrupted()),
            Some(deadline) => Err(deadline.missed()),
            None => Ok(()),
        }
    }

    /// Awaits a future on a tokio runtime. If the user interrupts the run or the time is up, the
    /// future is dropped and this fails.
    pub fn block_on<F: IntoFuture>(&self, future: F) -> Result<F::Output> {
        run(future, Some(self.stop), self.deadline)
    }

    /// Like [`block_on`](Self::block_on), but goes on for ten seconds after Ctrl-C. It is for the
    /// request that makes an object, whose id would otherwise be lost, and for cleaning up.
    pub fn finish<F: IntoFuture>(&self, future: F) -> Result<F::Output> {
        run_with_grace(future, self.stop, GRACE, self.deadline)
    }

    /// Calls `check` until it gives `Some` or fails. The pauses between double from a tenth of a
    /// second up to five, and fail as [`sleep`](Self::sleep) does.
    pub fn poll<T>(&self, mut check: impl FnMut() -> Result<Option<T>>) -> Result<T> {
        let mut pause = FIRST_PAUSE;
        loop {
            if let Some(ready) = check()? {
                return Ok(ready);
            }
            self.sleep(pause)?;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }
}

/// [`Context::block_on`] for a hook that has no context, such as `configure`. It has no deadline.
pub fn block_on<F: IntoFuture>(future: F) -> Result<F::Output> {
    run(future, Scope::stop().as_deref(), None)
}

fn run<F: IntoFuture>(
    future: F,
    stop: Option<&Stop>,
    deadline: Option<Deadline>,
) -> Result<F::Output> {
    driver().block_on(async {
        tokio::select! {
            // Nothing new is started once the run is stopping.
            biased;
            error = interruption(stop) => Err(error),
            output = future => Ok(output),
            error = expiry(deadline) => Err(error),
        }
    })
}

fn run_with_grace<F: IntoFuture>(
    future: F,
    stop: &Stop,
    grace: Duration,
    deadline: Option<Deadline>,
) -> Result<F::Output> {
    let end_of_grace = async {
        stop.requested().await;
        tokio::time::sleep(grace).await;
        let detail = "The run was stopped, and the provider gave up waiting for an answer. If a \
                      request was under way, the service may still carry it out.";
        Diagnostic::error("Interrupted", detail)
    };
    let bounded = async {
        tokio::select! {
            biased;
            output = future => Ok(output),
            error = end_of_grace => Err(error),
        }
    };
    run(bounded, None, deadline)?
}

async fn interruption(stop: Option<&Stop>) -> Diagnostic {
    let Some(stop) = stop else { return pending().await };
    stop.requested().await;
    interrupted()
}

async fn expiry(deadline: Option<Deadline>) -> Diagnostic {
    let Some(deadline) = deadline else { return pending().await };
    tokio::time::sleep(deadline.time_left()).await;
    deadline.missed()
}

pub(crate) fn interrupted() -> Diagnostic {
    Diagnostic::error("Interrupted", "The run was stopped while the provider was waiting.")
}

/// The tokio runtime that drives the sockets, timers and spawned tasks behind a hook's future,
/// while the hook polls that on its own thread. It starts at the first use. It is not the server's,
/// so that a task which blocks cannot keep Ctrl-C from being heard.
fn driver() -> &'static Handle {
    static DRIVER: OnceLock<Handle> = OnceLock::new();
    DRIVER.get_or_init(|| {
        let runtime = Builder::new_current_thread().enable_all().build();
        let runtime = runtime.expect("the system has room for another runtime");
        let handle = runtime.handle().clone();
        std::thread::spawn(move || runtime.block_on(pending::<()>()));
        handle
    })
}

#[cfg(test)]
mod tests {
    use schema_core::{Operation, Timeout};

    use super::*;

    fn deadline(after: Duration) -> Option<Deadline> {
        Deadline::after(after, Timeout { operation: Operation::Delete, default: "5m" })
    }

    #[test]
    fn a_future_may_use_timers_and_tasks() -> Result<()> {
        let work = async {
            tokio::time::sleep(Duration::from_millis(1)).await;
            tokio::spawn(async { 7 }).await.ok()
        };
        assert_eq!(run(work, Some(&Stop::default()), deadline(Duration::from_secs(600)))?, Some(7));
        Ok(())
    }

    #[test]
    fn a_future_ends_at_its_deadline() {
        let error = run(pending::<()>(), None, deadline(Duration::from_millis(1))).unwrap_err();
        assert_eq!(error.summary, "Timed out");
        assert!(error.detail.contains("raise `delete` in the `timeouts` block"), "{error:?}");
    }

    #[test]
    fn after_a_stop_an_answer_is_awaited_and_an_endless_retry_is_not() {
        let stop = Stop::default();
        stop.request();
        let answer = async { tokio::time::sleep(Duration::from_millis(1)).await };
        assert_eq!(run_with_grace(answer, &stop, GRACE, None), Ok(()));
        let endless = run_with_grace(pending::<()>(), &stop, Duration::from_millis(1), None);
        assert_eq!(endless.unwrap_err().summary, "Interrupted");
    }

    #[test]
    fn a_future_ends_at_a_stop_and_none_starts_after_it() {
        let stop = Stop::default();
        let stopped_midway = async {
            stop.request();
            pending::<()>().await;
        };
        assert_eq!(run(stopped_midway, Some(&stop), None), Err(interrupted()));
        assert_eq!(run(async {}, Some(&stop), None), Err(interrupted()));
    }
}
