//! `cargo xtask dist`: what a registry takes for each provider, the same bytes from the same commit.

pub mod archive;
pub mod assets;
mod compile;
mod notices;
pub mod signing;
pub mod site;

use std::path::{Path, PathBuf};

use anyhow::Result;
use toolbox::release::Platform;
use toolbox::{cargo, files};

use self::assets::Release;
pub use self::compile::release_binaries;
use self::signing::Key;
use self::site::Site;
use crate::{address, repository};

#[derive(clap::Args)]
pub struct Options {
    /// Only this provider
    provider: Option<String>,
    /// Build for this Rust target instead of this machine's
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Sign the checksums with this GPG key
    #[arg(long, value_name = "KEY_ID")]
    gpg_key: Option<String>,
    /// Also add the release to a static site with a registry, a mirror and the modules [default: target/site]
    #[arg(long, value_name = "FOLDER", require_equals = true)]
    site: Option<Option<PathBuf>>,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let origin = address::settled(root)?;
    let providers = repository::shipped_providers(root, options.provider.as_deref())?;
    let key = options.gpg_key.as_deref().map(|name| Key::find(name, None)).transpose()?;
    let platform = match &options.target {
        Some(triple) => Platform::of(triple)?,
        None => Platform::of(&cargo::host(root)?)?,
    };

    let dist = root.join("target/dist");
    let mut releases = Vec::new();
    for binary in release_binaries(root, &providers, &platform)? {
        assets::write(root, &dist, &binary, &platform, key.as_ref())?;
        releases.push(Release::of(&binary));
    }
    for asset in files::entries(&dist)? {
        println!("{}", asset.display());
    }

    if let Some(folder) = &options.site {
        let folder = folder.clone().unwrap_or_else(|| root.join("target/site"));
        let site = Site { folder, origin };
        site.add(root, &dist, &releases, key.as_ref())?;
        println!("\n{}", site.how_to_serve(key.is_some()));
    }
    Ok(())
}
