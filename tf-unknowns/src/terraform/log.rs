//! The JSON log of a plan.

use std::io::{self, BufRead, BufReader, Read};
use std::process::Child;
use std::thread;

use serde::Deserialize;

use super::diagnostic::Diagnostic;
use super::planned::Planned;
use crate::address::Address;

/// A step of a running plan, in the words that the CLI prints without `-json`.
pub struct Activity {
    pub text: String,
    /// Whether an object has now been read.
    pub is_complete: bool,
}

#[derive(Deserialize)]
struct Line {
    #[serde(rename = "@message")]
    text: String,
    #[serde(flatten)]
    message: Message,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Message {
    Diagnostic {
        diagnostic: Box<Diagnostic>,
    },
    PlannedChange {
        change: Announcement,
    },
    #[serde(alias = "apply_start", alias = "apply_progress", alias = "state_lock_acquire")]
    RefreshStart,
    RefreshComplete,
    /// A data source has been read. In a plan, nothing else is announced as an apply.
    ApplyComplete {
        hook: Hook,
    },
}

#[derive(Deserialize)]
struct Hook {
    resource: Resource,
}

#[derive(Deserialize)]
struct Resource {
    addr: Address,
}

#[derive(Deserialize)]
struct Announcement {
    action: String,
}

/// Reads the log until the CLI ends, and passes each step to `tell`. The CLI's stderr is kept if it
/// is piped.
pub fn read(mut child: Child, mut tell: impl FnMut(Activity)) -> io::Result<Planned> {
    let stdout = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let stderr = child.stderr.take();
    let complaints = thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = stderr.map(|mut pipe| pipe.read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    });
    let mut planned = Planned::default();
    for line in BufReader::new(stdout).split(b'\n') {
        let Ok(Line { text, message }) = serde_json::from_slice(&line?) else { continue };
        match message {
            Message::Diagnostic { diagnostic } if diagnostic.severity == "error" => {
                planned.errors.push(*diagnostic);
            }
            Message::Diagnostic { diagnostic } => planned.warnings.push(*diagnostic),
            Message::PlannedChange { change } => {
                planned.replaces |= change.action == "replace";
                planned.puts_off_reads |= change.action == "read";
            }
            Message::RefreshStart => tell(Activity { text, is_complete: false }),
            Message::RefreshComplete => tell(Activity { text, is_complete: true }),
            Message::ApplyComplete { hook } => {
                planned.reads.insert(hook.resource.addr);
                tell(Activity { text, is_complete: true });
            }
        }
    }
    // With `-detailed-exitcode`, 2 is a success.
    planned.failed = !matches!(child.wait()?.code(), Some(0 | 2)) || !planned.errors.is_empty();
    if planned.failed && planned.errors.is_empty() {
        planned.stderr = complaints.join().unwrap_or_default();
    }
    Ok(planned)
}
