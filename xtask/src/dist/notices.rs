//! The licences of what is in a provider binary, which ask to be shipped with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use testbed::{cargo, files, process};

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
    manifest_path: PathBuf,
}

/// Our licence, each crate with its licence's name, and then each licence text once.
pub fn text(root: &Path, package: &str, triple: &str) -> Result<String> {
    let mut notices = fs::read_to_string(root.join("LICENSE"))?;
    notices += &format!("\n{package} is built from these crates.\n\n");
    let mut crates_by_text = BTreeMap::<String, BTreeSet<String>>::new();
    for Package { name, version, license, manifest_path } in linked(root, package, triple)? {
        let license = license.with_context(|| format!("the crate {name} names no licence"))?;
        notices += &format!("{name} {version}: {license}\n");
        for file in files::entries(&manifest_path.with_file_name(""))? {
            if is_notice(&file) {
                crates_by_text.entry(fs::read_to_string(file)?).or_default().insert(name.clone());
            }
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
    // Our own crates, and repeats, have a remark after the version.
    packages.retain(|Package { name, version, .. }| {
        tree.lines().any(|line| line == format!("{name} v{version}"))
    });
    Ok(packages)
}

fn is_notice(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    path.is_file() && ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start))
}
