//! The network mirror protocol, which serves any address from any host that a CLI is told to use.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use toolbox::release::checksum_line;

use super::{Draft, link};
use crate::dist::assets::{Release, Zips};

#[derive(Default, Deserialize, Serialize)]
struct Index {
    versions: BTreeMap<String, Value>,
}

pub fn add(draft: &mut Draft<'_>, address: &str, release: &Release, zips: &Zips) -> Result<()> {
    let provider = format!("mirror/{address}");
    let path = format!("{provider}/{}.json", release.version);
    let mut archives = BTreeMap::new();
    for (platform, zip) in zips {
        let name = release.zip_name(platform);
        let hash = contents_hash(zip).with_context(|| format!("{name} is damaged"))?;
        archives.insert(platform, json!({ "url": link(&path, release, &name), "hashes": [hash] }));
    }
    draft.set_json(path, &json!({ "archives": archives }))?;

    let path = format!("{provider}/index.json");
    let mut index: Index = draft.index(&path)?;
    index.versions.insert(release.version.clone(), json!({}));
    draft.set_json(path, &index)
}

/// A lock file's `h1:` hash: SHA-256 of what `sha256sum` prints for the files, sorted by name.
pub(super) fn contents_hash(zip: &[u8]) -> Result<String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip))?;
    let mut lines = BTreeMap::new();
    for index in 0..zip.len() {
        let mut file = zip.by_index(index)?;
        let name = String::from_utf8(file.name_raw().to_vec())?;
        let mut contents = Vec::new();
        file.read_to_end(&mut contents)?;
        lines.insert(name.clone(), checksum_line(&name, &contents));
    }
    let listing: String = lines.into_values().collect();
    Ok(format!("h1:{}", BASE64_STANDARD.encode(Sha256::digest(listing))))
}
