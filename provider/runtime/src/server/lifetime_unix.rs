//! What ends the process on Unix, other than the CLI's request. Handlers are in place when these
//! functions return, so no signal after the handshake can leave a socket behind.

use std::io;
use std::os::unix::process::parent_id;
use std::time::Duration;

use tokio::signal::unix::{SignalKind, signal};

/// Ends on SIGTERM, or when the CLI has been killed and cannot ask for a shutdown.
///
/// Ctrl-C and a hang-up reach the whole process group and are left to the CLI. After the first it
/// still needs answers to save state, and under `nohup` it outlives the second.
pub fn ended_with_cli() -> io::Result<impl Future<Output = ()>> {
    ignore(SignalKind::interrupt())?;
    ignore(SignalKind::hangup())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let cli = parent_id();
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            () = orphaned_by(cli) => {}
        }
    })
}

pub fn ended_by_user() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Keeps a signal from ending the process. Dropping the stream is enough, since tokio's handler
/// stays in place.
fn ignore(kind: SignalKind) -> io::Result<()> {
    signal(kind).map(drop)
}

async fn orphaned_by(parent: u32) {
    while parent_id() == parent {
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
}
