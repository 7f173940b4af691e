//! Programs from conda-forge, installed under `target/tools`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{files, process};

const MANAGERS: [&str; 3] = ["micromamba", "mamba", "conda"];

/// HashiCorp's providers, which ours are compared with.
pub const GO_NULL: Package = Package { name: "terraform-provider-null", version: "3.3.0" };
pub const GO_RANDOM: Package = Package { name: "terraform-provider-random", version: "3.9.0" };
pub const GO_TIME: Package = Package { name: "terraform-provider-time", version: "0.14.0" };

pub fn is_available() -> bool {
    process::find(&MANAGERS).is_some()
}

#[derive(Clone, Copy)]
pub struct Package {
    pub name: &'static str,
    pub version: &'static str,
}

impl Package {
    /// The filesystem mirror that a provider's package holds. It is installed first if need be.
    pub fn mirror(&self, root: &Path) -> Result<PathBuf> {
        let mirror = self.prefix(root).join("plugins");
        if !mirror.is_dir() {
            self.install(root)?;
        }
        Ok(mirror)
    }

    /// The binary in a provider's package, whatever its platform.
    pub fn provider_binary(&self, root: &Path) -> Result<PathBuf> {
        let mut path = self.mirror(root)?;
        while path.is_dir() {
            let entry = files::entries(&path)?.pop();
            path = entry.with_context(|| format!("{} is empty", path.display()))?;
        }
        Ok(path)
    }

    /// Where the package is, or will be, installed.
    pub fn prefix(&self, root: &Path) -> PathBuf {
        root.join(format!("target/tools/{}-{}", self.name, self.version))
    }

    pub fn install(&self, root: &Path) -> Result<()> {
        let Self { name, version } = self;
        let manager = process::find(&MANAGERS)
            .with_context(|| format!("getting {name} needs micromamba or conda"))?;
        let prefix = self.prefix(root);
        eprintln!("Getting {name} {version} from conda-forge into {}", prefix.display());
        // What an interrupted install left would be refused as "not an environment".
        _ = fs::remove_dir_all(&prefix);
        let mut create = Command::new(manager);
        create.args(["create", "--yes", "--quiet"]);
        create.args(["--override-channels", "--channel", "conda-forge"]);
        create.arg("--prefix").arg(prefix).arg(format!("{name}={version}"));
        process::read(&mut create)?;
        Ok(())
    }
}
