//! `cargo xtask gen --against`: the breaking-change check.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, anyhow, ensure};
use codegen::breaking::{self, Changelog};
use codegen::model::Provider;
use toolbox::process;

/// Fails on each change since `reference` that would break users, unless the changelog names it.
pub fn check(root: &Path, reference: &str, now: &[Provider]) -> Result<()> {
    let then = tempfile::tempdir()?;
    export(root, reference, then.path())?;
    let before = codegen::load(then.path())
        .map_err(|mistakes| anyhow!("the schemas of {reference} no longer load:\n{mistakes}"))?;
    let changelog = Changelog::since(&changelog(then.path())?, &changelog(root)?);

    let (named, unnamed): (Vec<_>, Vec<_>) =
        breaking::changes(&before, now).into_iter().partition(|change| changelog.names(change));
    let file = Changelog::FILE;
    ensure!(
        unnamed.is_empty(),
        "these changes would break users of {reference}:\n  - {}\nUndo each, or start a list item \
         of {file} with its sentence and go on with the upgrade step.",
        unnamed.join("\n  - ")
    );
    match named.len() {
        0 => println!("nothing breaks users of {reference}"),
        count => println!("{file} names every break since {reference}: {count} in all"),
    }
    Ok(())
}

/// Writes the schemas and the changelog of a commit into `folder`.
fn export(root: &Path, reference: &str, folder: &Path) -> Result<()> {
    let git = || {
        let mut git = Command::new("git");
        git.current_dir(root);
        git
    };
    let wanted = ["schema", Changelog::FILE];
    let present = process::read(
        git().args(["ls-tree", "--name-only", "--end-of-options", reference]).args(wanted),
    )?;
    ensure!(present.lines().any(|name| name == "schema"), "{reference} has no folder `schema`");
    let archive = folder.join("export.zip");
    process::read(
        (git().args(["archive", "--format=zip", "--output"]).arg(&archive))
            .args(["--end-of-options", reference])
            .args(present.lines()),
    )?;
    Ok(zip::ZipArchive::new(File::open(archive)?)?.extract(folder)?)
}

fn changelog(root: &Path) -> Result<String> {
    let file = root.join(Changelog::FILE);
    if file.exists() { Ok(std::fs::read_to_string(file)?) } else { Ok(String::new()) }
}
