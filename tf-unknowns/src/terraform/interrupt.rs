//! Ctrl-C: the CLI hears it once and ends cleanly, and no plan file stays behind.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// The time within which a second signal counts as the same interrupt. `timeout` and a closing
/// terminal each send two, and a second would make the CLI quit by force.
const SAME_INTERRUPT: Duration = Duration::from_millis(500);

static STATE: Mutex<Watched> = Mutex::new(Watched {
    children: Vec::new(),
    private_folders: Vec::new(),
    last_words: String::new(),
    interrupted_at: None,
});

struct Watched {
    children: Vec<u32>,
    private_folders: Vec<PathBuf>,
    last_words: String,
    interrupted_at: Option<Instant>,
}

/// Takes over Ctrl-C, SIGTERM and a hang-up for the rest of the process.
#[cfg(unix)]
pub fn watch() -> Result<()> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    // Under `nohup` neither is a terminal, and the run is meant to outlive the hang-up.
    let is_on_terminal = io::stdout().is_terminal() || io::stderr().is_terminal();
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP]).context("cannot watch for Ctrl-C")?;
    std::thread::spawn(move || {
        let heeded = signals.forever().filter(|&signal| signal != SIGHUP || is_on_terminal);
        heeded.for_each(|_| on_interrupt());
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn watch() -> Result<()> {
    ctrlc::set_handler(on_interrupt).context("cannot watch for Ctrl-C")
}

pub fn remove_on_interrupt(folder: &Path) {
    state().private_folders.push(folder.to_owned());
}

/// Sets what to print if the process is ended while no CLI runs.
pub fn say_on_interrupt(last_words: String) {
    state().last_words = last_words;
}

/// Starts a command for `finish` to read and wait for. Fails if it was interrupted meanwhile.
pub fn run<T>(command: &mut Command, finish: impl FnOnce(Child) -> io::Result<T>) -> Result<T> {
    // In our own group it would hear the terminal's Ctrl-C and then ours, and quit by force.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let program = command.get_program().display().to_string();
    let child = {
        let mut state = state();
        let child = command.spawn().with_context(|| format!("cannot start {program}"))?;
        state.children.push(child.id());
        child
    };
    let id = child.id();
    let result = finish(child);
    let mut state = state();
    state.children.retain(|&child| child != id);
    ensure!(state.interrupted_at.is_none(), "interrupted");
    result.with_context(|| format!("cannot read the output of {program}"))
}

fn on_interrupt() {
    let mut state = state();
    if state.interrupted_at.is_some_and(|last| last.elapsed() < SAME_INTERRUPT) {
        return;
    }
    state.interrupted_at = Some(Instant::now());
    if !state.children.is_empty() {
        return state.children.iter().copied().for_each(pass_on);
    }
    for folder in &state.private_folders {
        _ = fs::remove_dir_all(folder);
    }
    _ = io::stderr().write_all(state.last_words.as_bytes());
    process::exit(1);
}

/// Sends Ctrl-C to a child's whole process group, as a terminal would, since the CLI may be behind
/// a wrapper script.
#[cfg(unix)]
fn pass_on(child: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = i32::try_from(child).ok().and_then(Pid::from_raw) {
        _ = kill_process_group(group, Signal::INT);
        // A provisioner that reads the terminal has stopped the whole group.
        _ = kill_process_group(group, Signal::CONT);
    }
}

/// Does nothing, since the console has told the child already.
#[cfg(not(unix))]
fn pass_on(_: u32) {}

fn state() -> MutexGuard<'static, Watched> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
