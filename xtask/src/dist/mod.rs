//! `cargo xtask dist`: what a registry takes for each program, the same bytes from the same commit.

pub mod archive;
pub mod assets;
mod compile;
mod notices;
pub mod publish;
pub mod signing;
pub mod site;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use toolbox::cargo::{self, Program};
use toolbox::files;
use toolbox::release::Platform;

use self::assets::Release;
pub use self::compile::{default_platform, release_programs};
use self::signing::Key;
use self::site::Site;
use crate::address;
use crate::repository::{COMMAND, Shipment};

#[derive(clap::Args)]
pub struct Options {
    /// Only this provider, or tf-unknowns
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
    /// Also write the repository and the assets that the public registries take [default: target/publish]
    #[arg(long, value_name = "FOLDER", require_equals = true, requires_all = ["provider", "gpg_key"])]
    publish: Option<Option<PathBuf>>,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let origin = address::settled(root)?;
    let shipment = Shipment::of(root, options.provider.as_deref())?;
    let publish_folder = (options.publish.clone())
        .map(|folder| folder.unwrap_or_else(|| root.join("target/publish")));
    if let Some(folder) = &publish_folder {
        for provider in &shipment.providers {
            publish::check_place(root, &folder.join(cargo::package_of(provider)))?;
        }
    }
    let key = options.gpg_key.as_deref().map(|name| Key::find(name, None)).transpose()?;
    if let (Some(_), Some(key)) = (&options.publish, &key) {
        ensure!(!shipment.has_command, "the registries list only providers");
        publish::check_key(key)?;
    }
    let platform = match &options.target {
        Some(triple) => Platform::of(triple)?,
        None => compile::release_platform(root)?,
    };

    let dist = root.join("target/dist");
    let mut releases = Vec::new();
    for program in build(root, &shipment, &platform)? {
        let notices = notices::text(root, &program.package, &platform.triple)?;
        assets::write(&dist, &program, &notices, &platform, key.as_ref())?;
        let release = Release::of(&program);
        if release.provider().is_some() {
            publish::write_repository(root, &release, &dist)?;
        }
        releases.push(release);
    }
    for asset in files::entries(&dist)? {
        println!("{}", asset.display());
    }

    if let (Some(folder), Some(key)) = (&publish_folder, &key) {
        for release in &releases {
            println!("\n{}", publish::write(root, &dist, release, key, folder)?);
        }
        if origin.host.is_some() {
            eprintln!(
                "warning: the pages give the address {origin}. For both public registries, put your \
                 GitHub name alone into schema/ADDRESS and run `cargo xtask gen` first."
            );
        }
    }
    if let Some(folder) = &options.site {
        let folder = folder.clone().unwrap_or_else(|| root.join("target/site"));
        let site = Site { folder, origin };
        site.add(root, &dist, &releases, key.as_ref())?;
        println!("\n{}", site.how_to_serve(key.is_some()));
    }
    Ok(())
}

/// Builds the programs: the command apart, so that its dependencies' features reach no provider.
fn build(root: &Path, shipment: &Shipment, platform: &Platform) -> Result<Vec<Program>> {
    let mut programs = Vec::new();
    if !shipment.providers.is_empty() {
        let packages: Vec<_> =
            shipment.providers.iter().map(|name| cargo::package_of(name)).collect();
        programs.extend(release_programs(root, &packages, platform)?);
    }
    if shipment.has_command {
        programs.extend(release_programs(root, &[COMMAND.to_owned()], platform)?);
    }
    Ok(programs)
}
