//! A provider that was written for the baseline release builds today, once `gen` has run.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result};
use testbed::{cargo, process};

use crate::{Checkout, root};

/// The fixture uses every name that the manual shows.
const FOLDERS: [&str; 2] = ["tests/schema/fixture", "tests/provider/fixture"];

#[test]
fn the_baselines_fixture_builds_after_generating_again() -> Result<()> {
    let _turn = Checkout::wait_to_build();
    let checkout = Checkout::new()?;
    restore_baseline(&checkout)?;
    checkout.xtask("gen")?;
    let build = cargo::build(checkout.path(), &["fixture".to_owned()]);
    process::read(&mut checkout.building(build)).map(drop)
}

fn restore_baseline(checkout: &Checkout) -> Result<()> {
    let baseline = checkout.read("schema/BASELINE")?;
    let commit = baseline.lines().find(|line| !line.starts_with('#')).context("no baseline")?;
    let archive = checkout.path().join("baseline.zip");
    let mut git = Command::new("git");
    git.current_dir(root()).args(["archive", "--format=zip", "--output"]).arg(&archive);
    process::read(git.arg(commit).args(FOLDERS))?;

    for folder in FOLDERS {
        fs::remove_dir_all(checkout.path().join(folder))?;
    }
    zip::ZipArchive::new(File::open(archive)?)?.extract(checkout.path())?;
    Ok(())
}
