//! Which files of a folder make up its module.

use std::fs;
use std::io;
use std::path::Path;

use crate::terraform::Product;

/// Their names, with override files last.
pub fn configuration_files(folder: &Path, product: Product) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if parts(&name).is_some() && !name.starts_with('.') && !entry.path().is_dir() {
            names.push(name);
        }
    }
    let tofu_files: Vec<_> = names.iter().filter(|name| is_for_tofu(name)).cloned().collect();
    match product {
        Product::Terraform => names.retain(|name| !is_for_tofu(name)),
        Product::OpenTofu => names.retain(|name| {
            is_for_tofu(name) || !tofu_files.iter().any(|tofu| parts(tofu) == parts(name))
        }),
    }
    names.sort_by_cached_key(|name| (is_override(name), name.clone()));
    Ok(names)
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
