//! The checkout and what it ships.

use std::path::Path;

use anyhow::{Result, ensure};
use codegen::model::Provider;

/// The package, and the folder, of the one program that is no provider.
pub const COMMAND: &str = "tf-unknowns";

/// What a command of `cargo xtask` acts on.
pub struct Shipment {
    pub providers: Vec<String>,
    pub has_command: bool,
}

impl Shipment {
    /// Everything that users get, or the one program that is asked for.
    pub fn of(root: &Path, only: Option<&str>) -> Result<Self> {
        let has_command = root.join(COMMAND).is_dir();
        if has_command && only == Some(COMMAND) {
            return Ok(Self { providers: Vec::new(), has_command });
        }
        let providers = shipped_providers(root, only)?;
        Ok(Self { providers, has_command: has_command && only.is_none() })
    }
}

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

/// Whether users get this provider. The others exist only to be tested.
pub fn is_shipped(provider: &Provider) -> bool {
    provider.folder.starts_with("provider")
}
