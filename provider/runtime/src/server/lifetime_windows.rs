//! What ends the process on Windows, other than the CLI's request.

use std::{future, io};

use tokio::signal::windows::{ctrl_break, ctrl_c};

/// Returns a future that never ends, and ignores Ctrl-C and Ctrl-Break. Those reach every process
/// of the console and are left to the CLI, which still needs answers to save state.
pub fn ended_with_cli() -> io::Result<impl Future<Output = ()>> {
    let listeners = (ctrl_c()?, ctrl_break()?);
    Ok(async move {
        // Windows ends the process on an event that nothing listens for.
        let _listeners = listeners;
        future::pending().await
    })
}

pub fn ended_by_user() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
