//! Which files of a folder make up its module.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::Path;

use crate::terraform::Product;

/// The names of all that is in a folder, but for other folders.
pub fn file_names(folder: &Path) -> io::Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.path().is_dir() {
            names.insert(entry.file_name().to_string_lossy().into_owned());
        }
    }
    Ok(names)
}

/// Those of a folder's files that the CLI reads, in its order: override files come last.
pub fn configuration_files(names: BTreeSet<String>, product: Product) -> Vec<String> {
    let is_read = |name: &String| parts(name).is_some() && !name.starts_with('.');
    let mut names: Vec<_> = names.into_iter().filter(is_read).collect();
    let tofu_files: Vec<_> = names.iter().filter(|name| is_for_tofu(name)).cloned().collect();
    match product {
        Product::Terraform => names.retain(|name| !is_for_tofu(name)),
        Product::OpenTofu => names.retain(|name| {
            is_for_tofu(name) || !tofu_files.iter().any(|tofu| parts(tofu) == parts(name))
        }),
    }
    names.sort_by_cached_key(|name| (is_override(name), name.clone()));
    names
}

pub fn is_for_tofu(name: &str) -> bool {
    name.trim_end_matches(".json").ends_with(".tofu")
}

fn is_override(name: &str) -> bool {
    parts(name).is_some_and(|(stem, _)| stem == "override" || stem.ends_with("_override"))
}

/// A configuration file's stem, and whether it is JSON.
fn parts(name: &str) -> Option<(&str, bool)> {
    let native = name.strip_suffix(".json").unwrap_or(name);
    let stem = native.strip_suffix(".tf").or_else(|| native.strip_suffix(".tofu"))?;
    Some((stem, native != name))
}
