//! The files of one provider's release, named as the registries want them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use toolbox::cargo::Binary;
use toolbox::files;
use toolbox::release::{Platform, checksum_line};

use super::archive::{self, Member};
use super::notices;
use super::signing::Key;

const MANIFEST: &str = r#"{
  "version": 1,
  "metadata": {
    "protocol_versions": ["6.0"]
  }
}
"#;

#[derive(Debug)]
pub struct Release {
    pub provider: String,
    pub version: String,
}

/// The contents of a release's zips, by their platform, such as `linux_amd64`.
pub type Zips = BTreeMap<String, Vec<u8>>;

impl Release {
    pub fn of(binary: &Binary) -> Self {
        Self { provider: binary.provider.clone(), version: binary.version.clone() }
    }

    pub fn zip_name(&self, platform: &str) -> String {
        self.file_name(&format!("{platform}.zip"))
    }

    pub fn notices_name(&self, platform: &str) -> String {
        self.file_name(&format!("{platform}_NOTICES.txt"))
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
        format!("terraform-provider-{}_{}_{ending}", self.provider, self.version)
    }
}

/// Writes one provider's assets into `dist`. The checksums also cover the zips of other platforms
/// that are there already, which is how a release gathers them.
pub fn write(
    root: &Path,
    dist: &Path,
    binary: &Binary,
    platform: &Platform,
    key: Option<&Key>,
) -> Result<()> {
    let release = Release::of(binary);
    let package = format!("terraform-provider-{}", binary.provider);
    let os_arch = platform.to_string();

    // A lock file's hash covers every file of the zip. With the binary alone in it, that hash is
    // also the one of what `install` writes, so the licences lie beside the zip.
    let suffix = if platform.os == "windows" { ".exe" } else { "" };
    let executable = format!("{package}_v{}{suffix}", binary.version);
    let zip = archive::zip(&[Member::program(executable, fs::read(&binary.path)?)])?;
    files::write(&dist.join(release.zip_name(&os_arch)), zip)?;
    let notices = notices::text(root, &package, &platform.triple)?;
    files::write(&dist.join(release.notices_name(&os_arch)), notices)?;

    let manifest_name = release.file_name("manifest.json");
    files::write(&dist.join(&manifest_name), MANIFEST)?;
    let sums = release.sums_of(&release.zips_in(dist)?)
        + &checksum_line(&manifest_name, MANIFEST.as_bytes());
    let signature = dist.join(release.signature_name());
    // A signature of earlier checksums must not outlive them.
    _ = fs::remove_file(&signature);
    files::write(&dist.join(release.sums_name()), &sums)?;
    if let Some(key) = key {
        files::write(&signature, key.sign(&sums)?)?;
    }

    write_repository_tree(root, &binary.provider, &dist.join(package))
}

/// A registry wants one repository for each provider, with the docs at its root.
fn write_repository_tree(root: &Path, provider: &str, tree: &Path) -> Result<()> {
    _ = fs::remove_dir_all(tree);
    files::copy_tree(&root.join("provider").join(provider).join("docs"), &tree.join("docs"))?;
    if let Some(licence) = notices::own_licence(root)? {
        files::write(&tree.join("LICENSE"), licence)?;
    }
    files::write(&tree.join("terraform-registry-manifest.json"), MANIFEST)
}
