//! Getting OpenTofu on a machine that has no CLI.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::conda::{self, Package};
use crate::release::{Platform, checksum_line};
use crate::{cargo, process};

const VERSION: &str = "1.11.5";
const PACKAGE: Package = Package { name: "opentofu", version: VERSION };

/// The path of `tofu` under `target/tools`, where it is installed first if need be.
pub fn pinned(root: &Path) -> Result<PathBuf> {
    let prefix = PACKAGE.prefix(root);
    eprintln!(
        "Neither terraform nor tofu is on PATH, so this uses OpenTofu {VERSION} in {}",
        prefix.display()
    );
    if let Some(tofu) = installed_in(&prefix) {
        return Ok(tofu);
    }
    if conda::is_available() {
        PACKAGE.install(root)?;
    } else {
        let releases = format!("https://github.com/opentofu/opentofu/releases/download/v{VERSION}");
        eprintln!("Downloading it from {releases}");
        download(&releases, &Platform::of(&cargo::host(root)?)?, &prefix.join("bin"))?;
    }
    installed_in(&prefix).context("the OpenTofu package holds no tofu")
}

fn installed_in(prefix: &Path) -> Option<PathBuf> {
    let file = format!("tofu{}", env::consts::EXE_SUFFIX);
    let candidates = ["bin", "Library/bin"].map(|folder| prefix.join(folder).join(&file));
    candidates.into_iter().find(|path| path.is_file())
}

fn download(releases: &str, platform: &Platform, into: &Path) -> Result<()> {
    let name = format!("tofu_{VERSION}_{platform}.zip");
    let archive = fetch(&format!("{releases}/{name}"))?;
    let sums = String::from_utf8(fetch(&format!("{releases}/tofu_{VERSION}_SHA256SUMS"))?)?;
    let sum = checksum_line(&name, &archive);
    ensure!(sums.contains(sum.trim_end()), "{name} does not match its checksum");
    zip::ZipArchive::new(Cursor::new(archive))?.extract(into)?;
    Ok(())
}

fn fetch(url: &str) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("download");
    let mut curl = Command::new("curl");
    curl.args(["--fail", "--silent", "--show-error", "--location", "--output"]).arg(&file).arg(url);
    process::read(&mut curl)?;
    Ok(fs::read(file)?)
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_release_is_unpacked_only_if_it_matches_its_checksum() -> Result<()> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("tofu", zip::write::SimpleFileOptions::default())?;
        zip.write_all(b"cli")?;
        let archive = zip.finish()?.into_inner();

        let releases = tempfile::tempdir()?;
        let name = format!("tofu_{VERSION}_linux_amd64.zip");
        fs::write(releases.path().join(&name), &archive)?;
        let sums = releases.path().join(format!("tofu_{VERSION}_SHA256SUMS"));
        let url = format!("file://{}", releases.path().display());
        let platform = Platform::of("x86_64-unknown-linux-gnu")?;
        let into = tempfile::tempdir()?;

        fs::write(&sums, checksum_line(&name, b"other"))?;
        assert!(download(&url, &platform, into.path()).is_err());
        assert!(!into.path().join("tofu").exists());

        fs::write(&sums, checksum_line(&name, &archive))?;
        download(&url, &platform, into.path())?;
        assert!(into.path().join("tofu").exists());
        Ok(())
    }
}
