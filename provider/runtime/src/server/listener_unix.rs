//! A Unix socket in a folder that only this user can enter.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;
use tokio::net::{UnixListener, UnixStream};
use tokio::task::spawn_blocking;

pub const NETWORK: &str = "unix";

const FOLDER_PREFIX: &str = "tf-provider-";
const SOCKET: &str = "socket";
/// The most bytes in the path of the parent folder. A socket's path holds 104 on macOS, and our
/// part of it takes 27.
const MAX_PARENT_LENGTH: usize = 76;

/// A listening socket. Dropping it removes the socket and its folder.
pub struct Listener {
    socket: UnixListener,
    folder: TempDir,
    /// A lock on the folder, which tells [`sweep`] in other processes that this one is alive.
    _lock: File,
}

impl Listener {
    /// Creates the socket under the first folder that will do, so that an odd `TMPDIR` does not
    /// stop a run.
    pub fn bind() -> Result<Self> {
        let mut refusals = Vec::new();
        for parent in parent_folders() {
            match Self::bind_in(&parent) {
                Ok(listener) => {
                    // A task first runs when the server waits, so the handshake waits for no thread.
                    tokio::spawn(async { spawn_blocking(move || sweep(&parent)).await });
                    return Ok(listener);
                }
                Err(error) => {
                    let refusal = format!("{parent:?}: {error}");
                    log::warn!("cannot create a socket in {refusal}");
                    refusals.push(refusal);
                }
            }
        }
        bail!("cannot create a socket; set TMPDIR to a writable folder. {}", refusals.join("; "))
    }

    pub fn address(&self) -> String {
        self.folder.path().join(SOCKET).display().to_string()
    }

    pub async fn accept(&self) -> io::Result<UnixStream> {
        let (stream, _) = self.socket.accept().await?;
        Ok(stream)
    }

    fn bind_in(parent: &Path) -> Result<Self> {
        let parent = std::path::absolute(parent)?;
        // The path goes into the handshake, which is one line of text with `|` between its fields.
        let text = parent.to_str().context("the path is not UTF-8")?;
        ensure!(!text.contains(['|', '\n', '\r']), "the path holds a vertical bar or a line break");
        ensure!(text.len() <= MAX_PARENT_LENGTH, "the path is over {MAX_PARENT_LENGTH} bytes long");

        let private = Permissions::from_mode(0o700);
        let folder = tempfile::Builder::new()
            .prefix(FOLDER_PREFIX)
            .permissions(private)
            .tempdir_in(parent)
            .map_err(|error| io::Error::from(error.kind()))?;
        let lock = File::open(folder.path())?;
        // Where locks do not work, `sweep` cannot take one either.
        _ = lock.try_lock();
        let socket = UnixListener::bind(folder.path().join(SOCKET))?;
        Ok(Self { socket, folder, _lock: lock })
    }
}

/// The folders to try, best first.
fn parent_folders() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if let Some(named) = env::var_os("PLUGIN_UNIX_SOCKET_DIR").filter(|named| !named.is_empty()) {
        folders.push(named.into());
    }
    folders.extend([env::temp_dir(), "/tmp".into(), "/var/tmp".into(), "/dev/shm".into()]);
    folders.dedup();
    folders
}

/// Removes the sockets of providers that were killed and could not do it themselves.
fn sweep(parent: &Path) {
    let Ok(entries) = fs::read_dir(parent) else { return };
    for entry in entries.flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        let folder = entry.path();
        if is_ours && is_abandoned(&folder) {
            _ = fs::remove_file(folder.join(SOCKET));
            _ = fs::remove_dir(folder);
        }
    }
}

/// Whether the folder has a socket, and no process holds its lock. The lock is taken before the
/// socket is made, so a provider that is starting never looks abandoned.
fn is_abandoned(folder: &Path) -> bool {
    folder.join(SOCKET).exists() && File::open(folder).is_ok_and(|lock| lock.try_lock().is_ok())
}
