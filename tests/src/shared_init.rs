//! What `init` does for providers, without a CLI: links into the sandbox's mirror, and a lock file.
//!
//! The lock file holds no hashes, so the CLI does not read every binary again in each command.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use testbed::files;
use testbed::sandbox::Sandbox;

/// `HOST/NAMESPACE/NAME/VERSION/PLATFORM`
const PACKAGE_DEPTH: usize = 5;

/// Gives the directory every provider of the sandbox. `false` if only a real `init` can.
pub fn link_providers(sandbox: &Sandbox, directory: &Path) -> Result<bool> {
    if cfg!(not(unix)) || sandbox.has_other_mirrors() {
        return Ok(false);
    }
    let mirror = sandbox.mirror();
    let mut lock = String::new();
    for package in packages(&mirror)? {
        let place = package.strip_prefix(&mirror)?;
        let parts: Vec<_> = place.iter().map(|part| part.to_string_lossy()).collect();
        let (address, version) = (parts[..3].join("/"), &parts[3]);
        lock += &format!("provider \"{address}\" {{\n  version = \"{version}\"\n}}\n");

        let link = directory.join(".terraform/providers").join(place);
        if !link.exists() {
            fs::create_dir_all(link.with_file_name(""))?;
            #[cfg(unix)]
            std::os::unix::fs::symlink(&package, link)?;
        }
    }
    files::write(&directory.join(".terraform.lock.hcl"), lock)?;
    Ok(true)
}

fn packages(mirror: &Path) -> Result<Vec<PathBuf>> {
    let mut folders = vec![mirror.to_owned()];
    for _ in 0..PACKAGE_DEPTH {
        let inner: Result<Vec<_>> = folders.iter().map(|folder| files::entries(folder)).collect();
        folders = inner?.concat();
    }
    Ok(folders)
}
