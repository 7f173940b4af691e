//! The repository that a command runs in: this one, or one that depends on it.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The repository that the current directory is in.
pub fn root() -> Result<PathBuf> {
    let here = env::current_dir()?;
    let is_root = |folder: &&Path| {
        folder.join("schema/ADDRESS").is_file() && folder.join("Cargo.toml").is_file()
    };
    let root = here.ancestors().find(is_root);
    Ok(root.context("run this inside the repository, which has a schema/ADDRESS")?.to_owned())
}

/// Whether the repository holds the runtime, the generator and their manual, and not only providers.
pub fn is_upstream(root: &Path) -> bool {
    root.join("provider/runtime/Cargo.toml").is_file()
}
