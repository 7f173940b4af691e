//! A folder of static files from which `init` installs the providers and the modules.
//!
//! The zips lie once, under `releases/`. [`registry`] and [`mirror`] describe them in the two
//! protocols, with relative links.

mod draft;
mod mirror;
mod modules;
mod registry;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use provider_address::Origin;

use self::draft::Draft;
use super::assets::{Release, Zips};
use super::signing::Key;

pub struct Site {
    pub folder: PathBuf,
    pub origin: Origin,
}

impl Site {
    /// Adds these releases, with every platform that `dist` holds of them, and keeps what is there.
    /// The registry needs a key. A refusal leaves the site as it was.
    pub fn add(
        &self,
        root: &Path,
        dist: &Path,
        releases: &[Release],
        key: Option<&Key>,
    ) -> Result<()> {
        let mut draft = Draft::of(&self.folder);
        for release in releases {
            self.add_release(&mut draft, root, dist, release, key).with_context(|| {
                format!("cannot add {} {} to the site", release.short_name(), release.version)
            })?;
        }
        draft.write()
    }

    pub fn how_to_serve(&self, is_signed: bool) -> String {
        let folder = self.folder.display();
        let Some(host) = &self.origin.host else {
            return format!(
                "{folder} works as a mirror from any host. An address without a host leads \
                 `init` to a public registry, and not to this one."
            );
        };
        if !is_signed {
            format!("{folder} has the mirror and the modules. Its registry needs --gpg-key.")
        } else if host.ends_with(".local") {
            format!(
                "{folder} works as a mirror from any host. For `init` to need no configuration, \
                 put that host into schema/ADDRESS."
            )
        } else {
            format!("Serve {folder} as https://{host}/")
        }
    }

    fn add_release(
        &self,
        draft: &mut Draft<'_>,
        root: &Path,
        dist: &Path,
        release: &Release,
        key: Option<&Key>,
    ) -> Result<()> {
        let folder = folder_of(release);
        let mut zips: Zips = release.zips_in(&self.folder.join(&folder))?;
        for (platform, zip) in release.zips_in(dist)? {
            draft.publish(format!("{folder}/{}", release.zip_name(&platform)), zip.clone())?;
            let notices = release.notices_name(&platform);
            let text = fs::read(dist.join(&notices))
                .with_context(|| format!("cannot read {notices}, which goes with its zip"))?;
            draft.set(format!("{folder}/{notices}"), text);
            zips.insert(platform, zip);
        }
        modules::add(draft, root, release)?;

        let sums = release.sums_of(&zips);
        let signature = format!("{folder}/{}", release.signature_name());
        draft.set(format!("{folder}/{}", release.sums_name()), sums.clone());
        match key {
            Some(key) => draft.set(signature, key.sign(&sums)?),
            None => ensure!(
                !self.folder.join(signature).exists(),
                "it is signed there, and would lose its signature; pass --gpg-key"
            ),
        }
        if release.provider().is_none() {
            return Ok(());
        }
        if let Some(key) = key {
            registry::add(draft, &self.origin, release, &zips, key)?;
        }
        for address in self.origin.full_addresses(release.short_name()) {
            mirror::add(draft, &address, release, &zips)?;
        }
        Ok(())
    }
}

fn folder_of(release: &Release) -> String {
    format!("releases/{}/{}", release.short_name(), release.version)
}

/// A link from the document at `path` to a file of a release. Both CLIs follow relative links.
fn link(path: &str, release: &Release, file: &str) -> String {
    let up = "../".repeat(path.matches('/').count());
    format!("{up}{}/{file}", folder_of(release))
}
