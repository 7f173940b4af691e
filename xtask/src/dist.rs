//! `cargo xtask dist`: what a registry takes for each provider, the same bytes from the same commit.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use testbed::cargo::{self, Binary};
use testbed::release::{Platform, checksum_line};
use testbed::{files, process};
use zip::write::SimpleFileOptions;

use crate::{notices, repository};

const MANIFEST: &str =
    "{\n  \"version\": 1,\n  \"metadata\": {\n    \"protocol_versions\": [\"6.0\"]\n  }\n}\n";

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
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let platform = Platform::of(&options.target.clone().map_or_else(|| cargo::host(root), Ok)?)?;
    let mut build =
        cargo::build(root, &repository::shipped_providers(root, options.provider.as_deref())?);
    // Its own folder, so that the flags below do not undo an ordinary release build.
    build.args(["--release", "--locked", "--target-dir", "target/dist-build"]);
    build.args(options.target.iter().map(|target| format!("--target={target}")));
    build.env("CARGO_ENCODED_RUSTFLAGS", reproducible_flags(root, &platform)?.join("\x1f"));
    for binary in cargo::binaries(&mut build)? {
        package(root, &root.join("target/dist"), &binary, &platform, options.gpg_key.as_deref())?;
    }
    files::entries(&root.join("target/dist"))?
        .iter()
        .for_each(|asset| println!("{}", asset.display()));
    Ok(())
}

/// Writes one provider's assets into `dist`. The checksums also cover the zips of other platforms
/// that are there already, which is how a release gathers them.
pub fn package(
    root: &Path,
    dist: &Path,
    binary: &Binary,
    platform: &Platform,
    gpg_key: Option<&str>,
) -> Result<()> {
    let name = format!("terraform-provider-{}", binary.provider);
    let release = format!("{name}_{}", binary.version);
    let licence = fs::read(root.join("LICENSE"))?;
    let executable =
        format!("{name}_v{}{}", binary.version, if platform.os == "windows" { ".exe" } else { "" });
    let zip = archive(&[
        (&executable, &fs::read(&binary.path)?, 0o755),
        ("LICENSE", &licence, 0o644),
        ("NOTICES", notices::text(root, &name, &platform.triple)?.as_bytes(), 0o644),
    ])?;
    files::write(&dist.join(format!("{release}_{platform}.zip")), zip)?;
    files::write(&dist.join(format!("{release}_manifest.json")), MANIFEST)?;

    let mut sums = String::new();
    for asset in files::entries(dist)? {
        let file = asset.strip_prefix(dist)?.to_string_lossy();
        if file.starts_with(&format!("{release}_")) && !file.contains("SHA256SUMS") {
            sums += &checksum_line(&file, &fs::read(&asset)?);
        }
    }
    let sums_file = dist.join(format!("{release}_SHA256SUMS"));
    files::write(&sums_file, sums)?;
    sign(&sums_file, gpg_key)?;

    // A registry wants one repository for each provider, with the docs at its root.
    let tree = dist.join(&name);
    _ = fs::remove_dir_all(&tree);
    files::copy_tree(
        &root.join("provider").join(&binary.provider).join("docs"),
        &tree.join("docs"),
    )?;
    files::write(&tree.join("terraform-registry-manifest.json"), MANIFEST)?;
    files::write(&tree.join("LICENSE"), licence)?;
    Ok(())
}

/// A zip of names, contents and modes, with nothing in it of when or where it was made.
pub fn archive(files: &[(&str, &[u8], u32)]) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents, mode) in files {
        let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
        zip.start_file(name, options.system(zip::System::Unix).unix_permissions(*mode))?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn sign(sums: &Path, key: Option<&str>) -> Result<()> {
    let mut signature = sums.as_os_str().to_owned();
    signature.push(".sig");
    // A signature of earlier checksums must not outlive them.
    _ = fs::remove_file(&signature);
    let Some(key) = key else { return Ok(()) };
    let mut gpg = Command::new("gpg");
    process::read(
        gpg.args(["--batch", "--detach-sign", "--local-user", key, "--output"])
            .arg(&signature)
            .arg(sums),
    )?;
    Ok(())
}

/// Panic locations hold absolute paths, and Microsoft's linker stamps the time.
fn reproducible_flags(root: &Path, platform: &Platform) -> Result<Vec<String>> {
    let cargo_home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders =
        [(root.to_owned(), "."), (cargo_home.context("there is no home folder")?, "cargo")];
    let remaps =
        folders.map(|(folder, shown)| format!("--remap-path-prefix={}={shown}", folder.display()));
    Ok(remaps
        .into_iter()
        .chain((platform.os == "windows").then(|| "-Clink-arg=/Brepro".to_owned()))
        .collect())
}
