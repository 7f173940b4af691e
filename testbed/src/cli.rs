//! Finding Terraform or OpenTofu.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::{env, fmt};

use anyhow::{Context, Result, bail};

use crate::{opentofu, process};

#[derive(Clone)]
pub struct Cli {
    pub path: PathBuf,
    pub product: Product,
    pub version: Version,
    /// The whole version, such as `1.15.5`.
    release: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Terraform,
    OpenTofu,
}

/// Features come with minor versions, so the patch is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
}

impl Cli {
    /// The CLI that `TF_ACC_TERRAFORM_PATH` names, or one on PATH, or the pinned OpenTofu.
    pub fn find(root: &Path) -> Result<Self> {
        Self::at(locate(root)?)
    }

    pub fn at(path: PathBuf) -> Result<Self> {
        let about =
            process::read(Command::new(&path).arg("version").env("CHECKPOINT_DISABLE", "1"))?;
        for product in [Product::Terraform, Product::OpenTofu] {
            let prefix = format!("{product} v");
            if let Some(release) = about.lines().find_map(|line| line.strip_prefix(&prefix)) {
                let version = Version::of_release(release)?;
                return Ok(Self { path, product, version, release: release.to_owned() });
            }
        }
        bail!("{} is neither Terraform nor OpenTofu", path.display())
    }
}

fn locate(root: &Path) -> Result<PathBuf> {
    let named = PathBuf::from(env::var_os("TF_ACC_TERRAFORM_PATH").unwrap_or_default());
    match named.components().count() {
        0 => match process::find(&["terraform", "tofu"]) {
            Some(on_path) => Ok(on_path),
            None => opentofu::pinned(root),
        },
        // A bare name is looked up on PATH; anything else must survive a change of directory.
        1 => Ok(named),
        _ => Ok(root.join(named)),
    }
}

impl Version {
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }

    fn of_release(release: &str) -> Result<Self> {
        let parts: Vec<_> = release.split('.').take(2).collect();
        parts.join(".").parse()
    }
}

impl FromStr for Version {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mistake = || format!("{text:?} is not a version such as \"1.8\"");
        let (major, minor) = text.split_once('.').with_context(mistake)?;
        let major = major.parse().with_context(mistake)?;
        let minor = minor.parse().with_context(mistake)?;
        Ok(Self { major, minor })
    }
}

impl fmt::Display for Cli {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.product, self.release)
    }
}

impl fmt::Display for Product {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Terraform => "Terraform",
            Self::OpenTofu => "OpenTofu",
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
