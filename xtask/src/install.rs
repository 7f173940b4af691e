//! `cargo xtask install`: builds the providers, which then install themselves, and `tf-unknowns`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use toolbox::{cargo, process};

use crate::address;
use crate::repository::{COMMAND, Shipment};

#[derive(clap::Args)]
pub struct Options {
    /// Only this provider, or tf-unknowns
    provider: Option<String>,
    /// Use this folder instead of the user's plugin folder. tf-unknowns goes there, into bin, only if it is named
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Use another source address, such as pseudo-dynamic/value, for the provider that it ends in
    #[arg(long = "as", value_name = "[HOST/]NAMESPACE/NAME")]
    address: Option<String>,
    /// Use another version number, for configurations that pin one
    #[arg(long, value_name = "VERSION")]
    as_version: Option<String>,
    /// Remove every version that is installed under that address, or only the --as-version
    #[arg(long)]
    remove: bool,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    address::settled(root)?;
    let addressed = options.address.as_deref().and_then(|address| address.rsplit('/').next());
    let shipment = Shipment::of(root, options.provider.as_deref().or(addressed))?;
    if shipment.providers.is_empty() {
        let has_provider_option = options.address.is_some() || options.as_version.is_some();
        ensure!(!has_provider_option, "--as and --as-version are for providers");
        return install_command(root, options);
    }
    install_providers(root, &shipment.providers, options)?;
    // These two are about one project's providers, and the command is for the whole machine.
    if shipment.has_command && options.dir.is_none() && options.as_version.is_none() {
        install_command(root, options)?;
    }
    Ok(())
}

fn install_command(root: &Path, options: &Options) -> Result<()> {
    let dir = options.dir.as_deref().map(std::path::absolute).transpose()?;
    let cargo = |verb: &str| {
        let mut cargo = cargo::command(root);
        cargo.arg(verb);
        if let Some(dir) = &dir {
            cargo.arg("--root").arg(dir);
        }
        cargo
    };
    if !options.remove {
        return process::run(cargo("install").args(["--locked", "--path", COMMAND]));
    }
    let installed = process::read(cargo("install").arg("--list"))?;
    if installed.lines().any(|line| line.starts_with(&format!("{COMMAND} v"))) {
        process::run(cargo("uninstall").arg(COMMAND))?;
    }
    Ok(())
}

fn install_providers(root: &Path, providers: &[String], options: &Options) -> Result<()> {
    let packages = providers.iter().map(|name| cargo::package_of(name));
    for binary in cargo::binaries(&mut cargo::build_release(root, packages))? {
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
