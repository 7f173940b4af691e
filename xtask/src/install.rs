//! `cargo xtask install`: builds the providers, which then install themselves.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use toolbox::{cargo, process};

use crate::{address, repository};

#[derive(clap::Args)]
pub struct Options {
    /// Only this provider
    provider: Option<String>,
    /// Use this folder instead of the user's plugin folder
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Use another source address, such as pseudo-dynamic/value, for the provider that it ends in
    #[arg(long = "as", value_name = "[HOST/]NAMESPACE/NAME")]
    address: Option<String>,
    /// Use another version number, for configurations that pin one
    #[arg(long, value_name = "VERSION")]
    as_version: Option<String>,
    /// Remove what any release installed under that address, or only the --as-version
    #[arg(long)]
    remove: bool,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    address::settled(root)?;
    let addressed = options.address.as_deref().and_then(|address| address.rsplit('/').next());
    let providers = repository::shipped_providers(root, options.provider.as_deref().or(addressed))?;
    for binary in cargo::binaries(cargo::build(root, &providers).arg("--release"))? {
        let mut install = Command::new(binary.path);
        install.arg("install");
        if let Some(dir) = &options.dir {
            install.arg("--dir").arg(std::path::absolute(dir)?);
        }
        if let Some(address) = &options.address {
            install.arg(format!("--as={address}"));
        }
        if let Some(version) = &options.as_version {
            install.arg(format!("--as-version={version}"));
        }
        if options.remove {
            install.arg("--remove");
        }
        process::run(&mut install)?;
    }
    Ok(())
}
