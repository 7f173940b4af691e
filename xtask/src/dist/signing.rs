//! Signing checksums with a key that `gpg` holds.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use toolbox::process;

pub struct Key {
    fingerprint: String,
    /// OpenPGP's number for the key's algorithm.
    algorithm: String,
    /// A GnuPG folder to use in place of the user's.
    home: Option<PathBuf>,
}

impl Key {
    /// Finds a secret key. `name` is whatever `gpg` takes: an ID, a fingerprint or an email
    /// address.
    pub fn find(name: &str, home: Option<&Path>) -> Result<Self> {
        let listing =
            process::read(gpg(home).args(["--with-colons", "--list-secret-keys", "--", name]))
                .with_context(|| format!("cannot find the secret key {name:?}"))?;
        // Each key's record has its algorithm in the fourth field, and the next record has its
        // fingerprint in the tenth.
        let records: Vec<_> = listing.lines().collect();
        let keys: Vec<_> = records
            .windows(2)
            .filter(|pair| pair[0].starts_with("sec:"))
            .filter_map(|pair| pair[0].split(':').nth(3).zip(pair[1].split(':').nth(9)))
            .collect();
        let [(algorithm, fingerprint)] = keys[..] else {
            bail!("{name:?} names {} keys; give one fingerprint", keys.len());
        };
        Ok(Self {
            fingerprint: fingerprint.to_owned(),
            algorithm: algorithm.to_owned(),
            home: home.map(Path::to_owned),
        })
    }

    pub fn is_rsa_or_dsa(&self) -> bool {
        ["1", "3", "17"].contains(&self.algorithm.as_str())
    }

    /// The sixteen digits that `init` prints.
    pub fn id(&self) -> &str {
        &self.fingerprint[self.fingerprint.len().saturating_sub(16)..]
    }

    pub fn public_armor(&self) -> Result<String> {
        process::read(gpg(self.home.as_deref()).args(["--armor", "--export", &self.fingerprint]))
    }

    /// A detached signature in binary, the only form that the CLIs read.
    pub fn sign(&self, text: &str) -> Result<Vec<u8>> {
        let scratch = tempfile::tempdir()?;
        let signed = scratch.path().join("text");
        let signature = scratch.path().join("signature");
        fs::write(&signed, text)?;
        let mut gpg = gpg(self.home.as_deref());
        gpg.args(["--no-armor", "--detach-sign", "--local-user", &self.fingerprint]);
        process::read(gpg.arg("--output").arg(&signature).arg(signed))?;
        Ok(fs::read(signature)?)
    }
}

fn gpg(home: Option<&Path>) -> Command {
    let mut gpg = Command::new("gpg");
    if let Some(home) = home {
        gpg.env("GNUPGHOME", home);
    }
    gpg.arg("--batch");
    gpg
}
