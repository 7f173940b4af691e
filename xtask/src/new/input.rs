//! The file that a provider is started from.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

/// The largest file that is read. Those of the largest providers and APIs are a tenth of this.
const MAX_BYTES: u64 = 256 << 20;

pub fn read(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(file)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than {} MiB", MAX_BYTES >> 20);
    // This follows a byte-order mark. Windows PowerShell's `>` writes UTF-16.
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_damaged, "it is not UTF-8; save it as that");
    Ok(text.into_owned())
}
