//! The notices of a program's crates, as cargo-about finds them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;
use toolbox::{cargo, files, process};

use super::section;

const CARGO_ABOUT: &str = "0.9.3";

#[derive(Deserialize)]
struct Report {
    licenses: Vec<Licence>,
}

#[derive(Deserialize)]
struct Licence {
    id: String,
    text: String,
    /// The file that the text is from. With none, it is the standard text, which names no owner.
    source_path: Option<PathBuf>,
    used_by: Vec<Use>,
}

#[derive(Deserialize)]
struct Use {
    #[serde(rename = "crate")]
    package: Package,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    source: Option<String>,
    manifest_path: PathBuf,
}

pub fn text(root: &Path, package: &str, triple: &str) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let mut settings = root.join("about.toml");
    if !settings.exists() {
        settings = scratch.path().join("about.toml");
        files::write(&settings, include_str!("about.toml"))?;
    }
    let folder = match cargo::provider_of(package) {
        Some(provider) => root.join("provider").join(provider),
        None => root.join(package),
    };
    let report = scratch.path().join("report.json");

    // It reads the crates of every platform, and is kept from looking anything up itself.
    process::read(cargo::command(root).args(["fetch", "--locked"]))?;
    let mut about = Command::new(cargo_about(root)?);
    about.args(["generate", "--frozen", "--fail", "--format=json", "--target", triple]);
    about.arg("--config").arg(settings).arg("--output-file").arg(&report);
    process::read(about.current_dir(folder))
        .context("cannot list the licences. To accept another one, give the root an about.toml")?;
    describe(&serde_json::from_slice(&fs::read(report)?)?)
}

fn describe(report: &Report) -> Result<String> {
    let mut text = String::new();
    for licence in &report.licenses {
        let packages = licence.used_by.iter().map(|used| &used.package);
        let names: Vec<_> = packages.clone().map(Package::label).collect();
        text += &section(&format!("{}: {}", licence.id, names.join(", ")), &licence.text);
        if licence.source_path.is_none() {
            for package in packages {
                for file in package.notice_files()? {
                    text += &section(&package.label(), &fs::read_to_string(file)?);
                }
            }
        }
    }
    Ok(text)
}

/// The path of the pinned cargo-about, which is built into `target/tools` on first use.
fn cargo_about(root: &Path) -> Result<PathBuf> {
    let prefix = root.join(format!("target/tools/cargo-about-{CARGO_ABOUT}"));
    let program = prefix.join(format!("bin/cargo-about{}", std::env::consts::EXE_SUFFIX));
    if !program.exists() {
        let mut install = cargo::command(root);
        install.args(["install", "--locked", "--features=cli", "--version", CARGO_ABOUT]);
        // Nearly all of its time goes to these two, so the rest is built the quick way.
        install.args(["--debug", "--config=profile.dev.debug=false"]);
        for slow in ["spdx", "regex-automata"] {
            install.arg(format!("--config=profile.dev.package.{slow}.opt-level=2"));
        }
        install.arg("--config=profile.dev.debug-assertions=false");
        process::run(install.arg("--root").arg(prefix).arg("cargo-about"))?;
    }
    Ok(program)
}

impl Package {
    fn label(&self) -> String {
        format!("{} {}", self.name, self.version)
    }

    /// The crate's licence files. One from a git repository may leave them at that repository's root.
    fn notice_files(&self) -> Result<Vec<PathBuf>> {
        let is_from_git = self.source.as_ref().is_some_and(|source| source.starts_with("git+"));
        let mut found = Vec::new();
        for folder in self.manifest_path.ancestors().skip(1) {
            found.extend(files::entries(folder)?.into_iter().filter(|file| is_notice(file)));
            if !is_from_git || folder.join(".git").exists() {
                break;
            }
        }
        Ok(found)
    }
}

fn is_notice(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    path.is_file() && ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_crate_from_git_takes_the_licence_at_its_repositorys_root() -> Result<()> {
        let repository = tempfile::tempdir()?;
        files::write(&repository.path().join("LICENSE"), "Copyright of the runtime")?;
        fs::create_dir(repository.path().join(".git"))?;
        let manifest = repository.path().join("provider/runtime/Cargo.toml");
        let package =
            json!({ "name": "r", "version": "1", "source": "git+x", "manifest_path": manifest });
        let licence = json!({ "id": "MIT", "text": "Standard", "used_by": [{ "crate": package }] });
        let text = describe(&serde_json::from_value(json!({ "licenses": [licence] }))?)?;
        assert_eq!(text, "\n===== MIT: r 1\n\nStandard\n\n===== r 1\n\nCopyright of the runtime\n");
        Ok(())
    }
}
