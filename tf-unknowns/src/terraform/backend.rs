//! What `init` has recorded about the backend.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};
use serde_json::Value;

/// Where `init` keeps its files for the root module in this folder.
pub fn data_folder(root: &Path) -> PathBuf {
    let chosen = env::var_os("TF_DATA_DIR").filter(|folder| !folder.is_empty());
    root.join(chosen.unwrap_or_else(|| ".terraform".into()))
}

/// Whether a plan would be a run on a server, where a saved one waits for anybody to apply it.
pub fn runs_remotely(root: &Path) -> bool {
    let record = fs::read(data_folder(root).join("terraform.tfstate")).unwrap_or_default();
    let record: Value = serde_json::from_slice(&record).unwrap_or_default();
    is_remote(record["backend"]["type"].as_str())
}

/// Fails if plans would run on a server. `declared` is the backend in the source, which `init` may
/// not have recorded yet.
pub fn refuse_remote_runs(root: &Path, declared: Option<&str>) -> Result<()> {
    ensure!(
        !is_remote(declared) && !runs_remotely(root),
        "with a `cloud` block or the `remote` backend, plans run on the server, where this command \
         cannot check them. Start a run with the targets that `tf-unknowns explain` prints or, if \
         the workspace only stores state, set TF_FORCE_LOCAL_BACKEND=1"
    );
    Ok(())
}

fn is_remote(backend: Option<&str>) -> bool {
    let is_kept_local = env::var_os("TF_FORCE_LOCAL_BACKEND").is_some_and(|it| !it.is_empty());
    matches!(backend, Some("cloud" | "remote")) && !is_kept_local
}
