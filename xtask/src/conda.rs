//! Programs from conda-forge, installed under `target/tools`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process;

const MANAGERS: [&str; 3] = ["micromamba", "mamba", "conda"];

pub fn is_available() -> bool {
    process::find(&MANAGERS).is_some()
}

/// Where a package is, or will be, installed.
pub fn prefix(root: &Path, package: &str, version: &str) -> PathBuf {
    root.join(format!("target/tools/{package}-{version}"))
}

pub fn install(prefix: &Path, package: &str, version: &str) -> Result<()> {
    let manager = process::find(&MANAGERS)
        .with_context(|| format!("getting {package} needs micromamba or conda"))?;
    eprintln!("Getting {package} {version} from conda-forge into {}", prefix.display());
    // What an interrupted install left would be refused as "not an environment".
    _ = fs::remove_dir_all(prefix);
    let mut create = Command::new(manager);
    create.args([
        "create",
        "--yes",
        "--quiet",
        "--override-channels",
        "--channel",
        "conda-forge",
        "--prefix",
    ]);
    process::read(create.arg(prefix).arg(format!("{package}={version}"))).map(drop)
}

/// A mirror that holds hashicorp/null, the Go provider that ours is compared with.
pub fn go_null_mirror(root: &Path) -> Result<PathBuf> {
    let (package, version) = ("terraform-provider-null", "3.3.0");
    let prefix = prefix(root, package, version);
    if !prefix.join("plugins").is_dir() {
        install(&prefix, package, version)?;
    }
    Ok(prefix.join("plugins"))
}
