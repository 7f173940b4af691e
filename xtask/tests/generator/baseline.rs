//! Providers as their authors wrote them for the baseline release still build today.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result};
use testbed::{cargo, process};

use crate::{Checkout, root};

const PROVIDERS: [&str; 3] = ["fixture", "null", "value"];

/// Their schemas, their behaviour and the code that was generated for them then.
const FOLDERS: [&str; 6] = [
    "schema/null",
    "schema/value",
    "provider/null",
    "provider/value",
    "tests/schema/fixture",
    "tests/provider/fixture",
];

#[test]
fn old_providers_build_before_and_after_generating_again() -> Result<()> {
    let _turn = Checkout::wait_to_build();
    let checkout = Checkout::new()?;
    restore_baseline(&checkout)?;
    build(&checkout).context("with the code that was generated then")?;
    checkout.xtask("gen")?;
    build(&checkout).context("with the code that is generated now")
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

fn build(checkout: &Checkout) -> Result<()> {
    let providers = PROVIDERS.map(str::to_owned);
    process::read(&mut checkout.building(cargo::build(checkout.path(), &providers)))?;
    Ok(())
}
