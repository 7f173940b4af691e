//! What ends the process, other than the CLI's request. Handlers are in place when these
//! functions return, so no signal after the handshake can leave a socket behind.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

/// Ends on SIGTERM or SIGHUP, or when the CLI has been killed and cannot ask for a shutdown.
///
/// Ctrl-C reaches the whole process group and is ignored: the CLI still needs its answers to save state.
#[cfg(unix)]
pub fn ended_with_cli() -> io::Result<impl Future<Output = ()>> {
    use std::os::unix::process::parent_id;

    // The handler outlives its stream.
    drop(signal(SignalKind::interrupt())?);
    let terminated = either(SignalKind::terminate(), SignalKind::hangup())?;
    let cli = parent_id();
    let orphaned = async move {
        while parent_id() == cli {
            tokio::time::sleep(std::time::Duration::from_millis(250)).await;
        }
    };
    Ok(async {
        tokio::select! {
            () = terminated => {}
            () = orphaned => {}
        }
    })
}

#[cfg(unix)]
pub fn ended_by_user() -> io::Result<impl Future<Output = ()>> {
    either(SignalKind::interrupt(), SignalKind::terminate())
}

#[cfg(unix)]
fn either(first: SignalKind, second: SignalKind) -> io::Result<impl Future<Output = ()>> {
    let (mut first, mut second) = (signal(first)?, signal(second)?);
    Ok(async move {
        tokio::select! {
            _ = first.recv() => {}
            _ = second.recv() => {}
        }
    })
}

/// Never ends, and swallows Ctrl-C meanwhile.
#[cfg(windows)]
pub fn ended_with_cli() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { while interrupt.recv().await.is_some() {} })
}

#[cfg(windows)]
pub fn ended_by_user() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
