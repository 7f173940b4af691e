//! The files of one program's release, named as the registries want them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use toolbox::cargo::{self, Program};
use toolbox::files;
use toolbox::release::{Platform, checksum_line};

use super::archive::{self, Member};
use super::signing::Key;

pub const MANIFEST: &str = r#"{
  "version": 1,
  "metadata": {
    "protocol_versions": ["6.0"]
  }
}
"#;

#[derive(Debug)]
pub struct Release {
    pub package: String,
    pub version: String,
}

/// The contents of a release's zips, by their platform, such as `linux_amd64`.
pub type Zips = BTreeMap<String, Vec<u8>>;

impl Release {
    pub fn of(program: &Program) -> Self {
        Self { package: program.package.clone(), version: program.version.clone() }
    }

    pub fn provider(&self) -> Option<&str> {
        cargo::provider_of(&self.package)
    }

    /// Such as `value` or `tf-unknowns`.
    pub fn short_name(&self) -> &str {
        self.provider().unwrap_or(&self.package)
    }

    pub fn zip_name(&self, platform: &str) -> String {
        self.file_name(&format!("{platform}.zip"))
    }

    pub fn notices_name(&self, platform: &str) -> String {
        self.file_name(&format!("{platform}_NOTICES.txt"))
    }

    pub fn manifest_name(&self) -> String {
        self.file_name("manifest.json")
    }

    pub fn sums_name(&self) -> String {
        self.file_name("SHA256SUMS")
    }

    pub fn signature_name(&self) -> String {
        self.file_name("SHA256SUMS.sig")
    }

    pub fn zips_in(&self, folder: &Path) -> Result<Zips> {
        let prefix = self.file_name("");
        let mut zips = Zips::new();
        for file in files::entries(folder)? {
            let name = file.strip_prefix(folder)?.to_string_lossy();
            if let Some(platform) = name.strip_prefix(&prefix).and_then(|n| n.strip_suffix(".zip"))
            {
                zips.insert(platform.to_owned(), fs::read(&file)?);
            }
        }
        Ok(zips)
    }

    pub fn sums_of(&self, zips: &Zips) -> String {
        zips.iter().map(|(platform, zip)| checksum_line(&self.zip_name(platform), zip)).collect()
    }

    fn file_name(&self, ending: &str) -> String {
        format!("{}_{}_{ending}", self.package, self.version)
    }
}

/// Writes one program's assets into `dist`. The checksums also cover the zips of other platforms
/// that are there already, which is how a release gathers them.
pub fn write(
    dist: &Path,
    program: &Program,
    notices: &str,
    platform: &Platform,
    key: Option<&Key>,
) -> Result<()> {
    let release = Release::of(program);
    let os_arch = platform.to_string();
    files::write(&dist.join(release.zip_name(&os_arch)), zip(program, notices, platform)?)?;
    files::write(&dist.join(release.notices_name(&os_arch)), notices)?;

    let mut sums = release.sums_of(&release.zips_in(dist)?);
    if release.provider().is_some() {
        files::write(&dist.join(release.manifest_name()), MANIFEST)?;
        sums += &checksum_line(&release.manifest_name(), MANIFEST.as_bytes());
    }
    let signature = dist.join(release.signature_name());
    // A signature of earlier checksums must not outlive them.
    _ = fs::remove_file(&signature);
    files::write(&dist.join(release.sums_name()), &sums)?;
    if let Some(key) = key {
        files::write(&signature, key.sign(&sums)?)?;
    }
    Ok(())
}

fn zip(program: &Program, notices: &str, platform: &Platform) -> Result<Vec<u8>> {
    let mut executable = program.package.clone();
    if program.as_provider().is_some() {
        executable += &format!("_v{}", program.version);
    }
    if platform.os == "windows" {
        executable += ".exe";
    }
    archive::zip(&[
        Member::text(provider_address::notices_beside(&executable), notices.into()),
        Member::program(executable, fs::read(&program.path)?),
    ])
}
