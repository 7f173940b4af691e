//! One provider's packages in a mirror. A package is a folder `VERSION/OS_ARCH` that holds what
//! the release zip does, the binary and its notices, because a lock file's hash covers every file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result, ensure};

use crate::server::NOT_STARTED_BY_A_CLI;

/// Where a package is put together. The CLIs pass over it, since its name is no version.
const DRAFT: &str = ".draft";

pub struct Packages<'a> {
    mirror: &'a Path,
    folder: PathBuf,
    binary_name: String,
}

impl<'a> Packages<'a> {
    pub fn new(mirror: &'a Path, full_address: &str, binary_name: String) -> Self {
        Self { mirror, folder: mirror.join(full_address), binary_name }
    }

    /// Installs the running binary, and returns where. Ends in a rename, so a CLI never sees half a
    /// package, and the old copy may be running.
    pub fn add_this_binary(&self, version: &str) -> Result<PathBuf> {
        let package = self.package(version);
        let file_name = self.file_name(version);
        fs::create_dir_all(&self.folder)?;
        let _turn = self.wait_for_other_installs();
        for file in entries(&package)? {
            ensure!(
                !self.is_another_provider(&file)?,
                "{} is not a build of ours; move it away, or pass another --dir or --as-version",
                file.display()
            );
        }
        self.remove_draft()?;

        let draft = self.folder.join(DRAFT);
        fs::create_dir(&draft)?;
        let this_binary = env::current_exe()?;
        fs::copy(&this_binary, draft.join(&file_name))?;
        let notices = provider_address::notices_beside(&name_of(&this_binary));
        // Only a release has them.
        if this_binary.with_file_name(&notices).is_file() {
            fs::copy(this_binary.with_file_name(&notices), draft.join(&notices))?;
        }
        if package.is_dir() {
            self.remove_notices(&package)?;
            for file in entries(&draft)? {
                fs::rename(&file, package.join(name_of(&file)))?;
            }
            fs::remove_dir(draft)?;
        } else {
            fs::create_dir_all(self.folder.join(version))?;
            fs::rename(draft, &package)?;
        }
        Ok(package.join(file_name))
    }

    /// Removes our binaries of one version or of all, and returns where they were.
    pub fn remove(&self, only_version: Option<&str>) -> Result<Vec<PathBuf>> {
        let _turn = self.wait_for_other_installs();
        let mut removed = Vec::new();
        for version_folder in entries(&self.folder)? {
            let version = name_of(&version_folder);
            if only_version.is_some_and(|only| only != version) {
                continue;
            }
            let package = self.package(&version);
            let binary = package.join(self.file_name(&version));
            if binary.is_file() && is_ours(&binary)? {
                fs::remove_file(&binary)
                    .with_context(|| format!("cannot remove {}", binary.display()))?;
                self.remove_notices(&package)?;
                removed.push(binary);
            }
            self.remove_draft()?;
            // An empty package would still pass for an installed provider.
            self.remove_empty_folders(&package);
        }
        Ok(removed)
    }

    fn package(&self, version: &str) -> PathBuf {
        self.folder.join(version).join(platform())
    }

    fn file_name(&self, version: &str) -> String {
        format!("{}_v{version}{}", self.binary_name, env::consts::EXE_SUFFIX)
    }

    /// Holds a lock until the result is dropped, on systems that can lock a folder.
    fn wait_for_other_installs(&self) -> Option<File> {
        let folder = File::open(&self.folder).ok()?;
        folder.lock().ok()?;
        Some(folder)
    }

    fn is_another_provider(&self, file: &Path) -> Result<bool> {
        Ok(name_of(file).starts_with(&self.binary_name) && !is_ours(file)?)
    }

    /// Removes the draft that a killed install left.
    fn remove_draft(&self) -> Result<()> {
        let draft = self.folder.join(DRAFT);
        if draft.is_dir() {
            fs::remove_dir_all(draft)?;
        }
        Ok(())
    }

    /// Removes the licence notices of a package. Under `--as-version`, their name has the version
    /// of the release and not that of the folder.
    fn remove_notices(&self, package: &Path) -> Result<()> {
        let of_any_version = provider_address::notices_beside(&self.binary_name);
        for file in entries(package)? {
            if name_of(&file).starts_with(of_any_version.trim_end_matches(".txt")) {
                fs::remove_file(file)?;
            }
        }
        Ok(())
    }

    fn remove_empty_folders(&self, package: &Path) {
        for folder in package.ancestors().take_while(|folder| *folder != self.mirror) {
            // It fails on a folder that holds something, which is the test.
            _ = fs::remove_dir(folder);
        }
    }
}

/// Whether the binary is built on this runtime, told by a sentence that every release holds. The
/// name cannot tell, since under `--as` a Go provider has the same one.
fn is_ours(binary: &Path) -> Result<bool> {
    let contents = fs::read(binary).with_context(|| format!("cannot read {}", binary.display()))?;
    let sentence = NOT_STARTED_BY_A_CLI.as_bytes();
    Ok(contents
        .windows(sentence.len())
        .any(|window| window[0] == sentence[0] && window == sentence))
}

/// The entries of a folder. What is not a folder has none.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The platform in Go's words, as the CLIs name it.
fn platform() -> String {
    let os = match env::consts::OS {
        "macos" => "darwin",
        same => same,
    };
    let arch = match env::consts::ARCH {
        "x86_64" => "amd64",
        "x86" => "386",
        "aarch64" => "arm64",
        same => same,
    };
    format!("{os}_{arch}")
}
