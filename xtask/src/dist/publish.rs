//! What the public registries take for one provider: a repository with its docs, and the signed
//! assets of a release in that repository.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toolbox::files;

use super::assets::{MANIFEST, Release};
use super::notices;
use super::signing::Key;

pub const ASSETS: &str = "assets";
pub const PUBLIC_KEY: &str = "signing-key.asc";

/// Writes the repository's files into `folder`, and returns where. Other files there stay, so the
/// repository may be a clone.
pub fn write_repository(root: &Path, release: &Release, folder: &Path) -> Result<PathBuf> {
    let provider = release.provider().context("the registries list only providers")?;
    let repository = folder.join(&release.package);
    check_place(root, &repository)?;
    _ = fs::remove_dir_all(repository.join("docs"));
    files::copy_tree(&root.join("provider").join(provider).join("docs"), &repository.join("docs"))?;
    files::write(&repository.join("terraform-registry-manifest.json"), MANIFEST)?;
    if let Some(licence) = notices::own_licence(root)? {
        files::write(&repository.join("LICENSE"), licence)?;
    }
    let readme = repository.join("README.md");
    if !readme.exists() {
        let text = format!(
            "# {}\n\nThe releases and [the reference](docs/index.md) of the `{provider}` provider, for \
             Terraform and OpenTofu.\n",
            release.package
        );
        files::write(&readme, text)?;
    }
    Ok(repository)
}

/// Refuses a repository whose `docs`, which is about to be replaced, belongs to a source checkout.
pub fn check_place(root: &Path, repository: &Path) -> Result<()> {
    let Ok(repository) = repository.canonicalize() else { return Ok(()) };
    let holds_this_checkout = root.canonicalize()?.starts_with(&repository);
    ensure!(
        !holds_this_checkout && !repository.join("schema/ADDRESS").exists(),
        "publishing would replace {}, which belongs to a checkout of the sources; give --publish \
         another folder, or none for target/publish",
        repository.join("docs").display()
    );
    Ok(())
}

pub fn check_key(key: &Key) -> Result<()> {
    ensure!(
        key.is_rsa_or_dsa(),
        "the Terraform Registry takes only RSA and DSA keys; make one with \
         `gpg --quick-generate-key NAME rsa4096 sign never`"
    );
    Ok(())
}

/// Writes the repository, the assets that `dist` holds and the public key. Returns the next steps.
pub fn write(
    root: &Path,
    dist: &Path,
    release: &Release,
    key: &Key,
    folder: &Path,
) -> Result<String> {
    let repository = write_repository(root, release, folder)?;
    let assets = folder.join(ASSETS).join(format!("{}_{}", release.package, release.version));
    let mut names = vec![release.manifest_name(), release.sums_name(), release.signature_name()];
    names.extend(release.zips_in(dist)?.keys().map(|platform| release.zip_name(platform)));
    _ = fs::remove_dir_all(&assets);
    for name in names {
        files::write(&assets.join(&name), fs::read(dist.join(&name))?)?;
    }
    let public_key = folder.join(PUBLIC_KEY);
    files::write(&public_key, key.public_armor()?)?;

    let Release { package, version } = release;
    Ok(format!(
        "1. Push {} to a public GitHub repository named {package}.\n\
         2. Publish a release there with the tag v{version} and the files of {}.\n\
         3. The first time, give each registry that repository and {}.",
        repository.display(),
        assets.display(),
        public_key.display()
    ))
}
