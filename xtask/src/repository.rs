//! The checkout and its providers.

use std::path::Path;

use anyhow::{Result, ensure};
use codegen::model::Provider;

/// The providers that users get, or the one of them that is asked for.
pub fn shipped_providers(root: &Path, only: Option<&str>) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for provider in codegen::load(root)? {
        if is_shipped(&provider) {
            names.push(provider.name);
        }
    }
    let Some(only) = only else { return Ok(names) };
    ensure!(
        names.iter().any(|name| name == only),
        "there is no provider {only:?}; there are {}",
        names.join(", ")
    );
    Ok(vec![only.to_owned()])
}

/// The others exist only to be tested.
pub fn is_shipped(provider: &Provider) -> bool {
    provider.folder.starts_with("provider")
}
