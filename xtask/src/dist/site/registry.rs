//! The provider registry protocol, which `init` speaks to the host in a source address.

use anyhow::{Context, Result};
use provider_address::Origin;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::mirror::contents_hash;
use super::{Draft, link};
use crate::dist::assets::{Release, Zips};
use crate::dist::signing::Key;

const BASE: &str = "v1/providers";
const PROTOCOL: &str = "6.0";

#[derive(Default, Deserialize, Serialize)]
struct Versions {
    versions: Vec<Version>,
}

#[derive(Deserialize, Serialize)]
struct Version {
    version: String,
    protocols: Vec<String>,
    platforms: Vec<Platform>,
}

#[derive(Deserialize, Serialize)]
struct Platform {
    os: String,
    arch: String,
}

pub fn add(
    draft: &mut Draft<'_>,
    origin: &Origin,
    release: &Release,
    zips: &Zips,
    key: &Key,
) -> Result<()> {
    let provider = format!("{BASE}/{}/{}", origin.namespace, release.short_name());
    // Each version names its own key, so earlier ones outlast a change of key.
    let signing_keys =
        json!({ "gpg_public_keys": [{ "key_id": key.id(), "ascii_armor": key.public_armor()? }] });
    // OpenTofu 1.12 fills a lock file for every platform from these.
    let mut packages = serde_json::Map::new();
    for (platform, zip) in zips {
        let contents = contents_hash(zip)
            .with_context(|| format!("{} is damaged", release.zip_name(platform)))?;
        let hashes = [format!("zh:{}", hex::encode(Sha256::digest(zip))), contents];
        packages.insert(platform.clone(), json!({ "hashes": hashes, "package_size": zip.len() }));
    }
    let mut platforms = Vec::new();
    for (platform, zip) in zips {
        let filename = release.zip_name(platform);
        let (os, arch) =
            platform.split_once('_').with_context(|| format!("{filename} names no platform"))?;
        let path = format!("{provider}/{}/download/{os}/{arch}", release.version);
        let download = json!({
            "protocols": [PROTOCOL],
            "os": os,
            "arch": arch,
            "filename": filename,
            "download_url": link(&path, release, &filename),
            "shasums_url": link(&path, release, &release.sums_name()),
            "shasums_signature_url": link(&path, release, &release.signature_name()),
            "shasum": hex::encode(Sha256::digest(zip)),
            "signing_keys": signing_keys,
            "packages": packages,
        });
        draft.set_json(path, &download)?;
        platforms.push(Platform { os: os.to_owned(), arch: arch.to_owned() });
    }

    let path = format!("{provider}/versions");
    let mut index: Versions = draft.index(&path)?;
    index.versions.retain(|listed| listed.version != release.version);
    index.versions.push(Version {
        version: release.version.clone(),
        protocols: vec![PROTOCOL.to_owned()],
        platforms,
    });
    draft.set_json(path, &index)?;
    add_discovery(draft)
}

/// Adds the registry to the host's list of services, and keeps any others that it offers.
fn add_discovery(draft: &mut Draft<'_>) -> Result<()> {
    let path = ".well-known/terraform.json";
    let mut services: serde_json::Map<_, _> = draft.index(path)?;
    services.insert("providers.v1".into(), format!("/{BASE}/").into());
    draft.set_json(path.into(), &services)
}
