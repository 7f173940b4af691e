//! Finding Terraform or OpenTofu, and getting OpenTofu where there is neither.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

use anyhow::{Context, Result, ensure};

use crate::dist::{Platform, checksum_line};
use crate::{cargo, conda, process};

const PINNED_OPENTOFU: &str = "1.11.5";

#[derive(Clone)]
pub struct Cli {
    pub path: PathBuf,
    pub is_opentofu: bool,
    /// Major and minor.
    pub version: (u32, u32),
    name: String,
}

impl Cli {
    /// The CLI that `TF_ACC_TERRAFORM_PATH` names, or one on PATH, or the pinned OpenTofu.
    pub fn find(root: &Path) -> Result<Self> {
        let named =
            env::var_os("TF_ACC_TERRAFORM_PATH").filter(|path| !path.is_empty()).map(PathBuf::from);
        let path = match named {
            // A bare name is looked up on PATH; anything else must survive a change of directory.
            Some(path) if path.components().count() == 1 => path,
            Some(path) => root.join(path),
            None => process::find(&["terraform", "tofu"]).map_or_else(|| pinned(root), Ok)?,
        };
        let about =
            process::read(Command::new(&path).arg("version").env("CHECKPOINT_DISABLE", "1"))?;
        let name = about
            .lines()
            .find(|line| line.starts_with("Terraform v") || line.starts_with("OpenTofu v"));
        let name = name
            .with_context(|| format!("{} is neither Terraform nor OpenTofu", path.display()))?
            .replacen(" v", " ", 1);
        let mut numbers = name.split([' ', '.']).skip(1).map_while(|number| number.parse().ok());
        let version =
            numbers.next().zip(numbers.next()).with_context(|| format!("{name} has no version"))?;
        Ok(Self { path, is_opentofu: name.starts_with("OpenTofu"), version, name })
    }
}

impl fmt::Display for Cli {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

fn pinned(root: &Path) -> Result<PathBuf> {
    let prefix = conda::prefix(root, "opentofu", PINNED_OPENTOFU);
    eprintln!(
        "Neither terraform nor tofu is on PATH, so this uses OpenTofu {PINNED_OPENTOFU} in {}",
        prefix.display()
    );
    let installed = || {
        let file = format!("tofu{}", env::consts::EXE_SUFFIX);
        ["bin", "Library/bin"]
            .iter()
            .map(|folder| prefix.join(folder).join(&file))
            .find(|path| path.is_file())
    };
    match installed() {
        Some(_) => {}
        None if conda::is_available() => conda::install(&prefix, "opentofu", PINNED_OPENTOFU)?,
        None => {
            let releases = format!(
                "https://github.com/opentofu/opentofu/releases/download/v{PINNED_OPENTOFU}"
            );
            eprintln!("Downloading it from {releases}");
            download(&releases, &Platform::of(&cargo::host(root)?)?, &prefix.join("bin"))?;
        }
    }
    installed().context("the OpenTofu package holds no tofu")
}

fn download(releases: &str, platform: &Platform, into: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let fetch = |name: &str| -> Result<Vec<u8>> {
        let file = scratch.path().join(name);
        let mut curl = Command::new("curl");
        curl.args(["--fail", "--silent", "--show-error", "--location", "--output"]).arg(&file);
        process::read(curl.arg(format!("{releases}/{name}")))?;
        Ok(fs::read(file)?)
    };
    let name = format!("tofu_{PINNED_OPENTOFU}_{platform}.zip");
    let (archive, sums) = (fetch(&name)?, fetch(&format!("tofu_{PINNED_OPENTOFU}_SHA256SUMS"))?);
    ensure!(
        String::from_utf8(sums)?.contains(checksum_line(&name, &archive).trim_end()),
        "{name} does not match its checksum"
    );
    Ok(zip::ZipArchive::new(std::io::Cursor::new(archive))?.extract(into)?)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_unpacked_only_if_it_matches_its_checksum() -> Result<()> {
        let (releases, into) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let (name, archive) = (
            format!("tofu_{PINNED_OPENTOFU}_linux_amd64.zip"),
            crate::dist::archive(&[("tofu", b"cli", 0o755)])?,
        );
        fs::write(releases.path().join(&name), &archive)?;
        for (summed, is_sound) in [(&b"other"[..], false), (&archive, true)] {
            fs::write(
                releases.path().join(format!("tofu_{PINNED_OPENTOFU}_SHA256SUMS")),
                checksum_line(&name, summed),
            )?;
            let url = format!("file://{}", releases.path().display());
            let outcome = download(&url, &Platform::of("x86_64-unknown-linux-gnu")?, into.path());
            assert_eq!(
                (outcome.is_ok(), into.path().join("tofu").exists()),
                (is_sound, is_sound),
                "{outcome:?}"
            );
        }
        Ok(())
    }
}
