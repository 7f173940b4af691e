//! A temporary folder for what holds secrets.

use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::interrupt;

/// A temporary folder that only the user can enter. It is removed when dropped, and on Ctrl-C.
pub struct PrivateFolder(TempDir);

impl PrivateFolder {
    pub fn new() -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("tf-unknowns-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        interrupt::remove_on_interrupt(folder.path());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}
