//! A Unix socket in a folder that only this user can enter.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result};
use tempfile::TempDir;
use tokio::net::{UnixListener, UnixStream};

pub const NETWORK: &str = "unix";

const FOLDER_PREFIX: &str = "tf-provider-";
const SOCKET: &str = "socket";
/// A socket's path holds 104 bytes on macOS, and our part of it takes 27.
const MAX_PARENT_LENGTH: usize = 76;

/// Dropping it removes the socket and its folder.
pub struct Listener {
    socket: UnixListener,
    folder: TempDir,
    /// Tells [`sweep`] in other processes that this one is alive.
    _lock: File,
}

impl Listener {
    pub fn bind() -> Result<Self> {
        let named = env::var_os("PLUGIN_UNIX_SOCKET_DIR").filter(|folder| !folder.is_empty());
        let parent = Some(std::path::absolute(named.map_or_else(env::temp_dir, PathBuf::from))?)
            .filter(|parent| parent.as_os_str().len() <= MAX_PARENT_LENGTH)
            .unwrap_or_else(|| "/tmp".into());
        let listener = Self::bind_in(&parent)
            .with_context(|| format!("cannot create a socket in {}", parent.display()))?;
        // A task first runs when the server waits, so the handshake does not wait for a thread.
        tokio::spawn(async { tokio::task::spawn_blocking(move || sweep(&parent)).await });
        Ok(listener)
    }

    pub fn address(&self) -> String {
        self.folder.path().join(SOCKET).display().to_string()
    }

    pub async fn accept(&self) -> io::Result<UnixStream> {
        Ok(self.socket.accept().await?.0)
    }

    fn bind_in(parent: &Path) -> io::Result<Self> {
        let private = Permissions::from_mode(0o700);
        let folder = tempfile::Builder::new()
            .prefix(FOLDER_PREFIX)
            .permissions(private)
            .tempdir_in(parent)?;
        let lock = File::open(folder.path())?;
        // Where locks do not work, `sweep` cannot take one either.
        _ = lock.try_lock();
        Ok(Self { socket: UnixListener::bind(folder.path().join(SOCKET))?, folder, _lock: lock })
    }
}

/// Removes the sockets of providers that were killed and could not do it themselves.
fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        let folder = entry.path();
        // The lock is taken before the socket is made, so a starting provider is never caught between.
        let is_abandoned = is_ours
            && folder.join(SOCKET).exists()
            && File::open(&folder).is_ok_and(|folder| folder.try_lock().is_ok());
        if is_abandoned {
            _ = fs::remove_file(folder.join(SOCKET)).and_then(|()| fs::remove_dir(&folder));
        }
    }
}
