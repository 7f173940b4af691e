//! Building programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process;

const PROVIDER_PREFIX: &str = "terraform-provider-";

/// An executable that has the name of its package.
#[derive(Clone)]
pub struct Program {
    pub package: String,
    pub version: String,
    pub path: PathBuf,
}

/// A program that is a provider.
#[derive(Clone)]
pub struct Binary {
    pub provider: String,
    pub version: String,
    pub path: PathBuf,
}

impl Program {
    pub fn as_provider(&self) -> Option<Binary> {
        let provider = provider_of(&self.package)?.to_owned();
        Some(Binary { provider, version: self.version.clone(), path: self.path.clone() })
    }
}

impl From<&Binary> for Program {
    fn from(Binary { provider, version, path }: &Binary) -> Self {
        Self { package: package_of(provider), version: version.clone(), path: path.clone() }
    }
}

pub fn package_of(provider: &str) -> String {
    format!("{PROVIDER_PREFIX}{provider}")
}

pub fn provider_of(package: &str) -> Option<&str> {
    package.strip_prefix(PROVIDER_PREFIX)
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

/// The debug build of these providers, for the caller to add to and pass to [`binaries`].
pub fn build(root: &Path, providers: &[String]) -> Command {
    build_programs(root, providers.iter().map(|name| package_of(name)))
}

/// The debug build of these programs. Their dependencies get the features of the whole workspace,
/// as in its tests, so that nothing is compiled a second time.
pub fn build_programs(root: &Path, names: impl IntoIterator<Item = String>) -> Command {
    let mut cargo = command(root);
    cargo.args(["build", "--workspace"]);
    cargo.args(names.into_iter().map(|name| format!("--bin={name}")));
    cargo
}

/// The release build of these packages, whose dependencies get no features but theirs.
pub fn build_release(root: &Path, packages: impl IntoIterator<Item = String>) -> Command {
    let mut cargo = command(root);
    cargo.args(["build", "--release"]);
    cargo.args(packages.into_iter().map(|package| format!("--package={package}")));
    cargo
}

/// Runs a build, and returns the provider binaries that it made or found fresh.
pub fn binaries(build: &mut Command) -> Result<Vec<Binary>> {
    Ok(programs(build)?.iter().filter_map(Program::as_provider).collect())
}

/// Runs a build, and returns the programs that it made or found fresh.
pub fn programs(build: &mut Command) -> Result<Vec<Program>> {
    build.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let output = build.output()?;
    ensure!(output.status.success(), "the providers do not build");
    let mut programs = Vec::new();
    for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter() {
        programs.extend(announced_program(&message?));
    }
    programs.sort_by(|left, right| left.package.cmp(&right.package));
    Ok(programs)
}

/// The target triple of this machine.
pub fn host(root: &Path) -> Result<String> {
    let about = process::read(command(root).arg("-vV"))?;
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("cargo names no host")?.to_owned())
}

/// The program that one of cargo's messages announces, if it announces one.
fn announced_program(message: &Value) -> Option<Program> {
    let package = message["target"]["name"].as_str()?;
    let version = message["package_id"].as_str()?.rsplit(['@', '#']).next()?;
    let path = message["executable"].as_str()?;
    Some(Program { package: package.to_owned(), version: version.to_owned(), path: path.into() })
}
