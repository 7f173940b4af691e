//! The checkout and its files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The checkout that the current directory is in.
pub fn root() -> Result<PathBuf> {
    let here = env::current_dir()?;
    let is_root =
        |folder: &&Path| folder.join("schema").is_dir() && folder.join("Cargo.toml").is_file();
    Ok(here.ancestors().find(is_root).context("run this inside the repository")?.to_owned())
}

/// The providers that users get, or the one of them that is asked for.
pub fn shipped_providers(root: &Path, only: Option<&str>) -> Result<Vec<String>> {
    let providers =
        codegen::load(root)?.into_iter().filter(|provider| provider.folder.starts_with("provider"));
    let names: Vec<_> = providers.map(|provider| provider.name).collect();
    let Some(only) = only else { return Ok(names) };
    ensure!(
        names.iter().any(|name| name == only),
        "there is no provider {only:?}; there are {}",
        names.join(", ")
    );
    Ok(vec![only.to_owned()])
}

/// What is in a folder, sorted and without hidden entries. A folder that is not there is empty.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut paths = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with('.') {
            paths.push(entry.path());
        }
    }
    paths.sort_unstable();
    Ok(paths)
}

/// Copies the files of a folder at any depth, without hidden ones, state, build output and fuzzing input.
pub fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for path in entries(from)? {
        let name = path.strip_prefix(from)?;
        if name == "target" || name == "corpus" || name.to_string_lossy().contains(".tfstate") {
            continue;
        }
        if path.is_dir() {
            copy_tree(&path, &to.join(name))?;
        } else {
            fs::copy(&path, to.join(name))?;
        }
    }
    Ok(())
}

/// Writes a file, and the folders that lead to it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folders = path.parent().map_or(Ok(()), fs::create_dir_all);
    folders
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}
