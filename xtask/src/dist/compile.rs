//! The build behind a release: it needs no shared library, and holds nothing of this machine.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use toolbox::cargo::{self, Program};
use toolbox::process;
use toolbox::release::Platform;

/// The platform of a release that is built on this machine. On Linux that is musl's.
pub fn release_platform(root: &Path) -> Result<Platform> {
    let host = cargo::host(root)?;
    let Some(musl) = musl_twin(&host) else { return Platform::of(&host) };
    ensure!(
        can_build_for_musl(root, &musl)?,
        "a Linux release is built with musl, so that it runs on every distribution; run `rustup \
         target add {musl}` and install musl-gcc (Debian's musl-tools). `--target {host}` links \
         glibc instead, which brings the LGPL and needs that same glibc to look names up"
    );
    Platform::of(&musl)
}

/// The platform of a release if this machine can build that, and otherwise the machine's own.
pub fn default_platform(root: &Path) -> Result<Platform> {
    release_platform(root).or_else(|_| Platform::of(&cargo::host(root)?))
}

fn musl_twin(host: &str) -> Option<String> {
    Some(format!("{}-unknown-linux-musl", host.strip_suffix("-unknown-linux-gnu")?))
}

fn can_build_for_musl(root: &Path, triple: &str) -> Result<bool> {
    Ok(libraries_of(root, triple)?.is_dir() && process::find(&["musl-gcc"]).is_some())
}

/// Builds packages for a release. Those that are built together share their dependencies' features.
pub fn release_programs(
    root: &Path,
    packages: &[String],
    platform: &Platform,
) -> Result<Vec<Program>> {
    let mut build = cargo::build_release(root, packages.to_vec());
    // Its own folder, so that the flags below do not undo an ordinary release build.
    build.args(["--locked", "--target-dir", "target/dist-build"]);
    // Without a target the flags would reach procedural macros too, which cannot be static.
    build.args(["--target", &platform.triple]);
    build.env("CARGO_ENCODED_RUSTFLAGS", flags(root, platform)?.join("\x1f"));
    cargo::programs(&mut build)
}

fn flags(root: &Path, platform: &Platform) -> Result<Vec<String>> {
    // Panic locations hold absolute paths.
    let mut flags = vec![
        format!("--remap-path-prefix={}=.", root.display()),
        format!("--remap-path-prefix={}=cargo", cargo_home()?.display()),
    ];
    // The other systems give no stable interface below their C library.
    if platform.os == "linux" || platform.os == "windows" {
        flags.push("-Ctarget-feature=+crt-static".into());
    }
    if platform.triple == "aarch64-unknown-linux-musl" {
        flags.extend(position_independent_on_arm(root, platform)?);
    }
    // Microsoft's linker stamps the time.
    if platform.triple.ends_with("-msvc") {
        flags.push("-Clink-arg=/Brepro".into());
    }
    Ok(flags)
}

/// The flags that make a static binary position-independent, which rustc does by itself only on
/// x86-64.
fn position_independent_on_arm(root: &Path, platform: &Platform) -> Result<Vec<String>> {
    let musl = libraries_of(root, &platform.triple)?.join("self-contained");
    let mut flags = vec![
        "-Clinker=rust-lld".to_owned(),
        "-Clink-self-contained=no".to_owned(),
        "-Clink-arg=-pie".to_owned(),
        "-Clink-arg=--no-dynamic-linker".to_owned(),
        format!("-Lnative={}", musl.display()),
    ];
    for start_file in ["rcrt1.o", "crti.o", "crtbeginS.o", "crtendS.o", "crtn.o"] {
        flags.push(format!("-Clink-arg={}", musl.join(start_file).display()));
    }
    Ok(flags)
}

/// Where Rust's standard library for a target is, or would be.
fn libraries_of(root: &Path, triple: &str) -> Result<PathBuf> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.current_dir(root).args(["--print", "target-libdir", "--target", triple]);
    Ok(process::read(&mut rustc)?.trim_end().into())
}

fn cargo_home() -> Result<PathBuf> {
    match env::var_os("CARGO_HOME") {
        Some(folder) => Ok(folder.into()),
        None => Ok(env::home_dir().context("there is no home folder")?.join(".cargo")),
    }
}
