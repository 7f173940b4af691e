//! Building provider binaries.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process;

#[derive(Clone)]
pub struct Binary {
    pub provider: String,
    pub version: String,
    pub path: PathBuf,
}

/// Cargo, without the variables that describe the package that is running. Build scripts watch
/// those, and would run again in every build.
pub fn command(root: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    let names = env::vars_os().map(|(name, _)| name);
    for name in names.filter(|name| {
        ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
    }) {
        cargo.env_remove(name);
    }
    cargo.current_dir(root);
    cargo
}

/// `cargo build` for these providers, for the caller to add to and pass to [`binaries`].
pub fn build(root: &Path, providers: &[String]) -> Command {
    let mut cargo = command(root);
    cargo
        .arg("build")
        .args(providers.iter().map(|name| format!("--package=terraform-provider-{name}")));
    cargo
}

/// Runs a build, and returns the provider binaries that it made or found fresh.
pub fn binaries(build: &mut Command) -> Result<Vec<Binary>> {
    let output =
        build.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit()).output()?;
    anyhow::ensure!(output.status.success(), "the providers do not build");
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().flatten();
    let binaries = messages.filter_map(|message| {
        Some(Binary {
            provider: message["target"]["name"]
                .as_str()?
                .strip_prefix("terraform-provider-")?
                .to_owned(),
            version: message["package_id"].as_str()?.rsplit(['@', '#']).next()?.to_owned(),
            path: message["executable"].as_str()?.into(),
        })
    });
    let mut binaries: Vec<_> = binaries.collect();
    binaries.sort_by(|left, right| left.provider.cmp(&right.provider));
    Ok(binaries)
}

/// The target triple of this machine.
pub fn host(root: &Path) -> Result<String> {
    let about = process::read(command(root).arg("-vV"))?;
    Ok(about
        .lines()
        .find_map(|line| line.strip_prefix("host: "))
        .context("cargo names no host")?
        .to_owned())
}
