//! `cargo xtask gen`: every generated file goes to disk through here.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail, ensure};
use codegen::model::{Kind, Provider};
use codegen::{GENERATED_MARK, Output, breaking, json_schema};
use testbed::{files, process};

use crate::address::Readdress;

#[derive(clap::Args, Default)]
pub struct Options {
    /// Write nothing, and fail if a generated file is stale, missing or orphaned
    #[arg(long)]
    check: bool,
    /// Write nothing, and fail if a change since this commit would break users
    #[arg(long, value_name = "GIT_REF")]
    against: Option<String>,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let providers = codegen::load(root)?;
    if let Some(reference) = &options.against {
        check_compatible(root, reference, &providers)?;
        if !options.check {
            return Ok(());
        }
    }
    let mut outputs = outputs(&providers)?;
    let readdress = Readdress::read(root)?;
    readdress.complete(&mut outputs);
    let readdressed = readdress.hand_written(root, &outputs)?;
    let stale: Vec<_> = readdressed.iter().chain(stale(root, &outputs)?).collect();
    let orphans = orphans(root, &outputs)?;
    if options.check && !(stale.is_empty() && orphans.is_empty()) {
        let stale = stale.iter().map(|output| format!("\n  stale: {}", output.path.display()));
        let orphans = orphans.iter().map(|path| format!("\n  orphaned: {}", path.display()));
        bail!(
            "generated files are out of date; run `cargo xtask gen`{}",
            stale.chain(orphans).collect::<String>()
        );
    }
    if let Some(foreign) = orphans.iter().find(|path| !is_generated(&root.join(path))) {
        bail!("{} is in a folder of generated files; move or delete it", foreign.display());
    }
    write(root, &stale)?;
    for orphan in &orphans {
        fs::remove_file(root.join(orphan))?;
        println!("removed {}", orphan.display());
    }
    println!("{} generated files are up to date", outputs.len());
    Ok(())
}

fn outputs(providers: &[Provider]) -> Result<Vec<Output>> {
    let mut outputs = json_schema::files();
    for provider in providers {
        outputs.extend(codegen::rust::files(provider));
        outputs.extend(docs_gen::files(provider).map_err(|message| anyhow!(message))?);
    }
    let mut paths = BTreeSet::new();
    if let Some(twice) = outputs.iter().find(|output| !paths.insert(&output.path)) {
        bail!("two schema files name {} in `also_written_to`; change one", twice.path.display());
    }
    Ok(outputs)
}

fn stale<'a>(root: &Path, outputs: &'a [Output]) -> Result<Vec<&'a Output>> {
    let differs = |output: &&Output| {
        fs::read(root.join(&output.path)).ok().is_none_or(|old| old != output.text.as_bytes())
    };
    let stale: Vec<_> = outputs.iter().filter(differs).collect();
    // The manual is the one place where generated and hand-written files lie side by side.
    for Output { path, .. } in stale.iter().filter(|output| output.path.starts_with("docs")) {
        let file = root.join(path);
        ensure!(
            !file.exists() || is_generated(&file),
            "{} is hand-written; delete it or change `also_written_to`",
            path.display()
        );
    }
    Ok(stale)
}

/// Files that were generated and no longer are, and strangers in folders that hold nothing else.
fn orphans(root: &Path, outputs: &[Output]) -> Result<Vec<PathBuf>> {
    let mut found = files::entries(&root.join(json_schema::FOLDER))?;
    let mut mixed = files::entries(&root.join("docs"))?;
    for tree in ["provider", "tests/provider"] {
        for provider in files::entries(&root.join(tree))? {
            found.extend(files::entries(&provider.join("src/generated"))?);
            for kind in Kind::TYPES {
                found.extend(files::entries(&provider.join("docs").join(kind.folder()))?);
            }
            mixed.extend(["docs/index.md", "src/behaviour/mod.rs"].map(|file| provider.join(file)));
        }
    }
    found.extend(mixed.into_iter().filter(|file| is_generated(file)));
    let current: BTreeSet<_> = outputs.iter().map(|output| output.path.as_path()).collect();
    let relative = found.iter().filter_map(|path| path.strip_prefix(root).ok());
    Ok(relative.filter(|path| !current.contains(path)).map(Path::to_owned).collect())
}

fn is_generated(file: &Path) -> bool {
    fs::read_to_string(file)
        .is_ok_and(|text| text.lines().take(2).any(|line| line.contains(GENERATED_MARK)))
}

/// Every file is drafted before one is replaced, so a full disk leaves the old set whole.
fn write(root: &Path, outputs: &[&Output]) -> Result<()> {
    let mut drafts = Vec::new();
    for output in outputs {
        let folder = root.join(output.path.parent().unwrap_or(Path::new("")));
        let draft = fs::create_dir_all(&folder)
            .and_then(|()| tempfile::Builder::new().make_in(&folder, |path| File::create_new(path)))
            .with_context(|| format!("cannot write in {}", folder.display()))?
            .into_temp_path();
        files::write(&draft, &output.text)?;
        drafts.push(draft);
    }
    for (draft, output) in drafts.into_iter().zip(outputs) {
        draft.persist(root.join(&output.path))?;
        println!("wrote {}", output.path.display());
    }
    Ok(())
}

fn check_compatible(root: &Path, reference: &str, now: &[Provider]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let archive = scratch.path().join("schema.zip");
    let mut git = Command::new("git");
    git.current_dir(root).args(["archive", "--format=zip", "--output"]).arg(&archive);
    process::read(git.args(["--end-of-options", reference, "schema"]))?;
    zip::ZipArchive::new(File::open(archive)?)?.extract(scratch.path())?;
    let before = codegen::load(scratch.path())
        .map_err(|mistakes| anyhow!("the schemas of {reference} no longer load:\n{mistakes}"))?;
    let changes = breaking::changes(&before, now);
    ensure!(
        changes.is_empty(),
        "these changes would break users of {reference}:\n  {}",
        changes.join("\n  ")
    );
    println!("nothing breaks users of {reference}");
    Ok(())
}
