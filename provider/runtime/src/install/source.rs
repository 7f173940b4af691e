//! From a source address as a configuration writes it to the folders of a mirror.

use anyhow::{Context, Result};
use provider_address::Origin;

pub fn origin(address: &str, name: &str) -> Result<Origin> {
    without_name(address, name)?
        .parse()
        .with_context(|| format!("{address:?} is no address of the form [HOST/]NAMESPACE/{name}"))
}

/// The full forms of `address`. An earlier release also installed under some that the CLIs refuse.
pub fn to_remove(address: &str, name: &str) -> Result<Vec<String>> {
    let checked = origin(address, name);
    // The parts become folder names, so `..` and the like must not pass.
    let is_folder_name = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_alphanumeric())
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._".contains(letter))
    };
    if checked.is_ok() || !address.split('/').all(is_folder_name) {
        return Ok(checked?.full_addresses(name));
    }
    if without_name(address, name)?.contains('/') {
        return Ok(vec![address.to_owned()]);
    }
    Ok(provider_address::in_public_registries(address))
}

fn without_name<'a>(address: &'a str, name: &str) -> Result<&'a str> {
    address
        .strip_suffix(&format!("/{name}"))
        .with_context(|| format!("the address must end in /{name}, as the binary's name does"))
}
