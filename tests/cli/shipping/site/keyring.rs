//! A GnuPG folder that lasts for one test.

use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;
use testbed::process;
use xtask::dist::signing::Key;

pub struct Keyring(TempDir);

impl Keyring {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    /// An RSA key, the kind that every registry and every CLI takes.
    pub fn generate(&self, name: &str) -> Result<Key> {
        self.generate_of_kind(name, "rsa2048")
    }

    pub fn gpg(&self) -> Command {
        let mut gpg = Command::new("gpg");
        gpg.env("GNUPGHOME", self.0.path()).args(["--batch", "--passphrase", ""]);
        gpg
    }

    pub fn generate_of_kind(&self, name: &str, kind: &str) -> Result<Key> {
        process::read(self.gpg().args(["--quick-generate-key", name, kind, "sign", "never"]))?;
        Key::find(name, Some(self.0.path()))
    }
}

impl Drop for Keyring {
    /// `gpg` has started an agent for this folder.
    fn drop(&mut self) {
        let mut gpgconf = Command::new("gpgconf");
        _ = gpgconf.env("GNUPGHOME", self.0.path()).args(["--kill", "gpg-agent"]).output();
    }
}
