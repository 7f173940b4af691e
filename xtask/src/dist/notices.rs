//! The licences of what is in a provider binary, which ask to be shipped with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use toolbox::{cargo, files, process};

const GLIBC: &str = "\
It also holds parts of the GNU C Library, under the GNU Lesser General Public License 2.1 or later.
The library's source and that licence are at https://sourceware.org/glibc/. To link another copy of
the library, build the provider from its source with `cargo xtask dist`.
";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    /// `None` for a crate of the repository itself.
    source: Option<String>,
    manifest_path: PathBuf,
}

impl Package {
    /// A crate that comes from a git repository may leave its licence at that repository's root.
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

/// A provider in a repository of its own need not have one.
pub fn own_licence(root: &Path) -> Result<Option<String>> {
    let file = root.join("LICENSE");
    if !file.exists() {
        return Ok(None);
    }
    fs::read_to_string(file).map(Some).context("cannot read LICENSE")
}

/// Our licence, each crate with its licence's name, and then each licence text once.
pub fn text(root: &Path, package: &str, triple: &str) -> Result<String> {
    let mut notices = own_licence(root)?.unwrap_or_default();
    notices += &format!("\n{package} is built from these crates.\n\n");
    let mut crates_by_text = BTreeMap::<String, BTreeSet<String>>::new();
    for package in linked(root, package, triple)? {
        let Package { name, version, license, .. } = &package;
        let license =
            license.as_ref().with_context(|| format!("the crate {name} names no licence"))?;
        notices += &format!("{name} {version}: {license}\n");
        for file in package.notice_files()? {
            crates_by_text.entry(fs::read_to_string(file)?).or_default().insert(name.clone());
        }
    }
    if triple.contains("-linux-gnu") {
        notices += &format!("\n{GLIBC}");
    }
    for (text, crates) in crates_by_text {
        notices += &format!("\n===== {}\n\n{text}", Vec::from_iter(crates).join(", "));
    }
    Ok(notices)
}

/// `cargo metadata` knows where each crate is, but only `cargo tree` which ones one package links.
fn linked(root: &Path, package: &str, triple: &str) -> Result<Vec<Package>> {
    let mut tree = cargo::command(root);
    tree.args(["tree", "--edges=normal,no-proc-macro", "--prefix=none", "--color=never"]);
    let tree = process::read(tree.args(["--package", package, "--target", triple]))?;

    let mut metadata = cargo::command(root);
    metadata.args(["metadata", "--format-version=1", "--filter-platform", triple]);
    let Metadata { mut packages } = serde_json::from_str(&process::read(&mut metadata)?)?;
    // A line may have remarks after the version, such as the crate's git repository.
    packages.retain(|Package { name, version, source, .. }| {
        let listed = format!("{name} v{version}");
        source.is_some() && tree.lines().any(|line| line.split(" (").next() == Some(&listed))
    });
    Ok(packages)
}

fn is_notice(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    path.is_file() && ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start))
}
