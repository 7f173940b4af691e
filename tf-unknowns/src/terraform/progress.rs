//! A sign of life on stderr while a long plan runs.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const QUIET_START: Duration = Duration::from_secs(2);
const PACE_ON_TERMINAL: Duration = Duration::from_millis(500);
const PACE_IN_LOG: Duration = Duration::from_secs(10);
const CLEAR_LINE: &str = "\r\x1b[K";

/// Runs `work` and shows its progress. `work` counts the objects that the CLI has read.
pub fn while_planning<T>(work: impl FnOnce(&AtomicUsize) -> T) -> T {
    let objects = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (_running, done) = mpsc::channel();
        scope.spawn(move || show(objects, &done));
        work(objects)
    })
}

fn show(objects: &AtomicUsize, done: &mpsc::Receiver<()>) {
    let start = Instant::now();
    let mut stderr = io::stderr();
    let is_terminal = stderr.is_terminal();
    let mut wait = QUIET_START;
    while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let (seconds, objects) = (start.elapsed().as_secs(), objects.load(Ordering::Relaxed));
        let line = format!("Planning... {seconds}s, {objects} read");
        if is_terminal {
            _ = write!(stderr, "{CLEAR_LINE}{line}");
            wait = PACE_ON_TERMINAL;
        } else {
            _ = writeln!(stderr, "{line}");
            wait = PACE_IN_LOG;
        }
    }
    if wait == PACE_ON_TERMINAL {
        _ = write!(stderr, "{CLEAR_LINE}");
    }
}
