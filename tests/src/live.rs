//! Cases that reach a real service. They run only when asked for and one at a time, and what they
//! made is destroyed however they end.

use std::env;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use anyhow::{Result, ensure};

/// The variable by which HashiCorp's test framework, too, is told to make real objects.
pub const SWITCH: &str = "TF_ACC";

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn is_asked_for() -> bool {
    env::var(SWITCH).is_ok_and(|value| !matches!(value.as_str(), "" | "0" | "false"))
}

/// Waits until no other such case runs. From then on Ctrl-C only ends the CLI that is running, so
/// that the case can clean up.
pub fn take_turn() -> Result<MutexGuard<'static, ()>> {
    static RUNNING: Mutex<()> = Mutex::new(());
    static HANDLER: Once = Once::new();
    ensure!(is_asked_for(), "this case makes real objects; set {SWITCH}=1 to run it");
    HANDLER.call_once(|| {
        let note = || IS_INTERRUPTED.store(true, Ordering::Relaxed);
        ctrlc::set_handler(note).expect("nothing else in the harness handles Ctrl-C");
    });
    let turn = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    check_not_interrupted()?;
    Ok(turn)
}

pub fn check_not_interrupted() -> Result<()> {
    ensure!(!IS_INTERRUPTED.load(Ordering::Relaxed), "the tests were interrupted");
    Ok(())
}
