//! The licences of what is in a released program, which ask to be shipped with it.

mod crates;
mod system;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// The repository's `LICENSE`, which a provider in a repository of its own need not have.
pub fn own_licence(root: &Path) -> Result<Option<String>> {
    let file = root.join("LICENSE");
    if !file.exists() {
        return Ok(None);
    }
    fs::read_to_string(file).map(Some).context("cannot read LICENSE")
}

pub fn text(root: &Path, package: &str, triple: &str) -> Result<String> {
    let own = own_licence(root)?.unwrap_or_default();
    let crates = crates::text(root, package, triple)?;
    let system = system::text(triple)?;
    Ok(format!("{own}\n{package} holds the following works.\n{crates}{system}"))
}

fn section(title: &str, text: &str) -> String {
    format!("\n===== {title}\n\n{}\n", text.trim_end())
}
