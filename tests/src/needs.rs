//! Which CLIs can run a test.

use anyhow::Result;
use serde::Deserialize;
use testbed::cli::{Cli, Product, Version};

/// The oldest CLIs that can run a test. In YAML, `"1.8"` for both CLIs, or `{ terraform: "1.8",
/// opentofu: "1.10" }`, where either may be `never`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "Written")]
pub struct Needs {
    terraform: Support,
    opentofu: Support,
}

/// Ordered from the least demanding to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Support {
    #[default]
    Always,
    Since(Version),
    Never,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "needs is a version in quotes, or { terraform: VERSION, opentofu: VERSION }")]
enum Written {
    Both(String),
    Each { terraform: String, opentofu: String },
}

impl Needs {
    pub const NOTHING: Self = Self { terraform: Support::Always, opentofu: Support::Always };

    /// This version of either CLI, or a later one.
    pub const fn version(major: u32, minor: u32) -> Self {
        let version = Version::new(major, minor);
        Self::each(version, version)
    }

    pub const fn each(terraform: Version, opentofu: Version) -> Self {
        Self { terraform: Support::Since(terraform), opentofu: Support::Since(opentofu) }
    }

    /// OpenTofu lacks what the test is about.
    pub const fn only_terraform(major: u32, minor: u32) -> Self {
        Self { terraform: Support::Since(Version::new(major, minor)), opentofu: Support::Never }
    }

    /// What a test needs that has both needs.
    pub fn and(self, other: Self) -> Self {
        Self {
            terraform: self.terraform.max(other.terraform),
            opentofu: self.opentofu.max(other.opentofu),
        }
    }

    /// Why this CLI cannot run the test, if it cannot.
    pub fn unmet_by(&self, cli: &Cli) -> Option<String> {
        let support = match cli.product {
            Product::Terraform => self.terraform,
            Product::OpenTofu => self.opentofu,
        };
        match support {
            Support::Always => None,
            Support::Since(oldest) if cli.version >= oldest => None,
            Support::Since(oldest) => Some(format!("needs {} {oldest}", cli.product)),
            Support::Never => Some(format!("not for {}", cli.product)),
        }
    }
}

impl TryFrom<Written> for Needs {
    type Error = anyhow::Error;

    fn try_from(written: Written) -> Result<Self> {
        match written {
            Written::Both(version) => {
                let version = version.parse()?;
                Ok(Self::each(version, version))
            }
            Written::Each { terraform, opentofu } => {
                Ok(Self { terraform: support(&terraform)?, opentofu: support(&opentofu)? })
            }
        }
    }
}

fn support(text: &str) -> Result<Support> {
    if text == "never" {
        return Ok(Support::Never);
    }
    Ok(Support::Since(text.parse()?))
}
