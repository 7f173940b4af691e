//! The build behind a release: it needs no shared library, and holds nothing of this machine.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toolbox::cargo::{self, Binary};
use toolbox::release::Platform;

pub fn release_binaries(
    root: &Path,
    providers: &[String],
    platform: &Platform,
) -> Result<Vec<Binary>> {
    let mut build = cargo::build(root, providers);
    // Its own folder, so that the flags below do not undo an ordinary release build.
    build.args(["--release", "--locked", "--target-dir", "target/dist-build"]);
    // Without a target the flags would reach procedural macros too, which cannot be static.
    build.args(["--target", &platform.triple]);
    build.env("CARGO_ENCODED_RUSTFLAGS", flags(root, platform)?.join("\x1f"));
    cargo::binaries(&mut build)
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
    // At a fixed address there are no relocations to store, or to apply at every start.
    if platform.os == "linux" {
        flags.push("-Crelocation-model=static".into());
    }
    // Microsoft's linker stamps the time.
    if platform.triple.ends_with("-msvc") {
        flags.push("-Clink-arg=/Brepro".into());
    }
    Ok(flags)
}

fn cargo_home() -> Result<PathBuf> {
    match env::var_os("CARGO_HOME") {
        Some(folder) => Ok(folder.into()),
        None => Ok(env::home_dir().context("there is no home folder")?.join(".cargo")),
    }
}
