//! From a source address as a configuration writes it to the folders of a mirror.

use anyhow::{Context, Result};
use provider_address::Origin;

/// Each CLI completes an address without a host with its own registry.
const DEFAULT_HOSTS: [&str; 2] = ["registry.terraform.io", "registry.opentofu.org"];

/// Every `HOST/NAMESPACE/NAME` that a CLI may take `address` for.
pub fn full_addresses(address: &str, name: &str) -> Result<Vec<String>> {
    let mut addresses = Vec::new();
    for origin in origins(address, name)? {
        let origin: Origin = origin.parse().with_context(|| {
            format!("{address:?} is no address of the form [HOST/]NAMESPACE/{name}")
        })?;
        addresses.push(format!("{origin}/{name}"));
    }
    Ok(addresses)
}

/// As [`full_addresses`], but an earlier release also installed under some that the CLIs refuse.
pub fn to_remove(address: &str, name: &str) -> Result<Vec<String>> {
    let checked = full_addresses(address, name);
    // The parts become folder names, so `..` and the like must not pass.
    let is_folder_name = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_alphanumeric())
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._".contains(letter))
    };
    if checked.is_ok() || !address.split('/').all(is_folder_name) {
        return checked;
    }
    Ok(origins(address, name)?.iter().map(|origin| format!("{origin}/{name}")).collect())
}

fn origins(address: &str, name: &str) -> Result<Vec<String>> {
    let origin = address
        .strip_suffix(&format!("/{name}"))
        .with_context(|| format!("the address must end in /{name}, as the binary's name does"))?;
    if origin.contains('/') {
        return Ok(vec![origin.to_owned()]);
    }
    Ok(DEFAULT_HOSTS.map(|host| format!("{host}/{origin}")).into())
}
