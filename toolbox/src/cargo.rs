//! Building provider binaries.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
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
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    cargo.current_dir(root);
    cargo
}

/// `cargo build` for these providers, for the caller to add to and pass to [`binaries`].
pub fn build(root: &Path, providers: &[String]) -> Command {
    let mut cargo = command(root);
    cargo.arg("build");
    for name in providers {
        cargo.arg(format!("--package=terraform-provider-{name}"));
    }
    cargo
}

/// Runs a build, and returns the provider binaries that it made or found fresh.
pub fn binaries(build: &mut Command) -> Result<Vec<Binary>> {
    build.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let output = build.output()?;
    ensure!(output.status.success(), "the providers do not build");
    let mut binaries = Vec::new();
    for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter() {
        if let Some(binary) = provider_binary(&message?) {
            binaries.push(binary);
        }
    }
    binaries.sort_by(|left, right| left.provider.cmp(&right.provider));
    Ok(binaries)
}

/// The target triple of this machine.
pub fn host(root: &Path) -> Result<String> {
    let about = process::read(command(root).arg("-vV"))?;
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("cargo names no host")?.to_owned())
}

/// The provider that one of cargo's messages announces, if it announces one.
fn provider_binary(message: &Value) -> Option<Binary> {
    let provider = message["target"]["name"].as_str()?.strip_prefix("terraform-provider-")?;
    let version = message["package_id"].as_str()?.rsplit(['@', '#']).next()?;
    let path = message["executable"].as_str()?;
    Some(Binary { provider: provider.to_owned(), version: version.to_owned(), path: path.into() })
}
