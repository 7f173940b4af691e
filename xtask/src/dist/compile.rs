//! The build behind a release: it needs no shared library, and holds nothing of this machine.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use toolbox::cargo::{self, Program};
use toolbox::process;
use toolbox::release::Platform;

/// This machine's platform. On Linux that is musl's, if the machine can build for it.
pub fn default_platform(root: &Path) -> Result<Platform> {
    let host = cargo::host(root)?;
    let Some(architecture) = host.strip_suffix("-unknown-linux-gnu") else {
        return Platform::of(&host);
    };
    let musl = format!("{architecture}-unknown-linux-musl");
    if libraries_of(root, &musl)?.is_dir() && process::find(&["musl-gcc"]).is_some() {
        return Platform::of(&musl);
    }
    eprintln!(
        "warning: linking glibc statically, which brings the LGPL and cannot look names up on every \
         system. For musl, run `rustup target add {musl}` and install musl-gcc (Debian's musl-tools)."
    );
    Platform::of(&host)
}

/// Packages that are built together share their dependencies' features.
pub fn release_programs(
    root: &Path,
    packages: &[String],
    platform: &Platform,
) -> Result<Vec<Program>> {
    let mut build = cargo::command(root);
    // Its own folder, so that the flags below do not undo an ordinary release build.
    build.args(["build", "--release", "--locked", "--target-dir", "target/dist-build"]);
    build.args(packages.iter().map(|package| format!("--package={package}")));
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

/// rustc makes a static binary position-independent by itself only on x86-64.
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
