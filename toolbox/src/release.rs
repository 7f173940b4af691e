//! How the files of a release are named and summed, ours and OpenTofu's alike.

use std::fmt;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

const SYSTEMS: [&str; 4] = ["linux", "darwin", "windows", "freebsd"];

/// Each architecture as Rust names it, and as Go does.
const ARCHITECTURES: [(&str, &str); 4] =
    [("x86_64", "amd64"), ("aarch64", "arm64"), ("i686", "386"), ("arm", "arm")];

/// A Rust target. It prints in Go's words, as release files name it.
pub struct Platform {
    pub triple: String,
    pub os: &'static str,
    pub arch: &'static str,
}

impl Platform {
    pub fn of(triple: &str) -> Result<Self> {
        let unnamed = || format!("the registries have no name for the target {triple}");
        let os = SYSTEMS.into_iter().find(|os| triple.contains(os)).with_context(unnamed)?;
        let (_, arch) = ARCHITECTURES
            .into_iter()
            .find(|(in_rust, _)| triple.starts_with(in_rust))
            .with_context(unnamed)?;
        Ok(Self { triple: triple.to_owned(), os, arch })
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", self.os, self.arch)
    }
}

/// A file's line in a list of checksums, as `sha256sum` prints it.
pub fn checksum_line(name: &str, contents: &[u8]) -> String {
    format!("{}  {name}\n", hex::encode(Sha256::digest(contents)))
}
