//! What `cargo xtask dist --publish` writes, against the rules of the public registries: HashiCorp's
//! guides to publishing and to documenting a provider, and the source of OpenTofu's registry.

use std::fs;
use std::path::Path;
use std::process::Command;

use acceptance::{binaries, root};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use testbed::cargo::Program;
use testbed::release::Platform;
use testbed::sandbox::Sandbox;
use testbed::{files, process};
use xtask::dist::assets::{self, Release};
use xtask::dist::publish;
use xtask::markdown::links;

use super::keyring::Keyring;

crate::scenarios![each_provider_meets_the_rules_of_both_registries];

const MAX_PAGES: usize = 1_000;
const MAX_PAGE_BYTES: usize = 500_000;

fn each_provider_meets_the_rules_of_both_registries(_: &Sandbox) -> Result<()> {
    let keyring = Keyring::new()?;
    let key = keyring.generate("releases")?;
    publish::check_key(&key)?;
    assert!(publish::check_key(&keyring.generate_of_kind("curve", "ed25519")?).is_err());

    let scratch = tempfile::tempdir()?;
    let dist = scratch.path().join("dist");
    let folder = scratch.path().join("publish");
    // The rules are about names and sums, so any file will do for a binary.
    let path = root().join("LICENSE");
    for binary in binaries().iter().filter(|it| root().join("provider").join(&it.provider).exists())
    {
        let program = Program { path: path.clone(), ..binary.into() };
        for target in ["x86_64-unknown-linux-musl", "aarch64-pc-windows-msvc"] {
            assets::write(&dist, &program, "Notices", &Platform::of(target)?, Some(&key))?;
        }
        publish::write(root(), &dist, &Release::of(&program), &key, &folder)?;

        let repository = format!("terraform-provider-{}", binary.provider);
        check_assets(&folder, &repository, &binary.version).context(repository.clone())?;
        check_repository(&folder.join(&repository)).context(repository)?;
    }
    for guide in ["unknown-values.md", "switching.md"] {
        assert!(folder.join("terraform-provider-value/docs/guides").join(guide).is_file());
    }
    Ok(())
}

fn check_assets(folder: &Path, repository: &str, version: &str) -> Result<()> {
    let stem = format!("{repository}_{version}");
    let assets = folder.join(publish::ASSETS).join(&stem);
    let endings =
        ["SHA256SUMS", "SHA256SUMS.sig", "linux_amd64.zip", "manifest.json", "windows_arm64.zip"];
    let [sums, signature, linux, manifest, windows] =
        endings.map(|it| assets.join(format!("{stem}_{it}")));
    assert_eq!(
        files::entries(&assets)?.iter().collect::<Vec<_>>(),
        [&sums, &signature, &linux, &manifest, &windows]
    );

    check_manifest(&manifest)?;
    let checked =
        process::read(Command::new("sha256sum").arg("--check").arg(&sums).current_dir(&assets))?;
    assert_eq!(checked.lines().count(), 3, "both zips and the manifest: {checked}");
    for (zip, suffix) in [(linux, ""), (windows, ".exe")] {
        let zip = zip::ZipArchive::new(fs::File::open(zip)?)?;
        assert!(zip.index_for_name(&format!("{repository}_v{version}{suffix}")).is_some());
    }

    // As a registry does: with the public key alone.
    assert!(!fs::read(&signature)?.starts_with(b"-----"), "the signature has to be binary");
    let registry = Keyring::new()?;
    process::read(registry.gpg().arg("--import").arg(folder.join(publish::PUBLIC_KEY)))?;
    process::read(registry.gpg().arg("--verify").arg(signature).arg(sums))?;
    Ok(())
}

fn check_manifest(file: &Path) -> Result<()> {
    let manifest: Value = serde_json::from_slice(&fs::read(file)?)?;
    assert_eq!(manifest, json!({ "version": 1, "metadata": { "protocol_versions": ["6.0"] } }));
    Ok(())
}

fn check_repository(repository: &Path) -> Result<()> {
    check_manifest(&repository.join("terraform-registry-manifest.json"))?;
    // OpenTofu's registry shows docs only under a licence that it recognises.
    assert!(fs::read_to_string(repository.join("LICENSE"))?.contains("MIT"));
    let docs = repository.join("docs");
    assert!(!files::entries(&docs.join("resources"))?.is_empty());

    let mut pages = vec![docs.join("index.md")];
    for folder in files::entries(&docs)? {
        pages.extend(files::entries(&folder)?);
    }
    assert!(pages.len() <= MAX_PAGES);
    for page in pages {
        check_page(&docs, &page).with_context(|| page.display().to_string())?;
    }
    Ok(())
}

fn check_page(docs: &Path, page: &Path) -> Result<()> {
    let text = fs::read_to_string(page)?;
    assert!(text.len() < MAX_PAGE_BYTES);
    let parts = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    let (front_matter, body) = parts.context("it has no front matter")?;
    let front_matter: Value = serde_saphyr::from_str(front_matter)?;
    assert!(front_matter["page_title"].is_string(), "{}", page.display());
    for markup in ["`", "**", "](", "|---"] {
        assert!(!front_matter.to_string().contains(markup), "{markup} in {front_matter}");
    }
    for link in links(body) {
        let file = link.split('#').next().unwrap_or_default();
        if !link.contains("://") && !file.is_empty() {
            let target = page.with_file_name(file).canonicalize().context(link)?;
            assert!(
                target.is_file() && target.starts_with(docs.canonicalize()?),
                "{}",
                target.display()
            );
        }
    }
    Ok(())
}
