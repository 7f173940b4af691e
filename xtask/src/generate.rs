//! `cargo xtask gen`: every generated file goes to disk through here.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use codegen::model::{Kind, Provider};
use codegen::{GENERATED_MARK, Output, json_schema, manual};
use tempfile::TempPath;
use toolbox::{files, workspace};

use crate::address::Readdress;
use crate::{compatibility, guides};

#[derive(clap::Args, Default)]
pub struct Options {
    /// Write nothing, and fail if a generated file is stale, missing or orphaned
    #[arg(long)]
    check: bool,
    /// Write nothing, and fail if a change since this commit would break users and
    /// CHANGELOG.md does not name it
    #[arg(long, value_name = "GIT_REF")]
    against: Option<String>,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let providers = codegen::load(root)?;
    if let Some(reference) = &options.against {
        compatibility::check(root, reference, &providers)?;
        if !options.check {
            return Ok(());
        }
    }
    let changes = Changes::find(root, &providers)?;
    if options.check {
        changes.check_none()?;
    }
    changes.make(root)?;
    for output in &changes.stale {
        println!("wrote {}", output.path.display());
    }
    for orphan in &changes.orphans {
        println!("removed {}", orphan.display());
    }
    println!("{} generated files are up to date", changes.generated);
    Ok(())
}

/// Brings every generated file up to date, and prints nothing.
pub fn quietly(root: &Path) -> Result<()> {
    Changes::find(root, &codegen::load(root)?)?.make(root)
}

/// How the files on disk differ from what the schemas give.
struct Changes {
    stale: Vec<Output>,
    orphans: Vec<PathBuf>,
    /// How many files are generated in all.
    generated: usize,
}

impl Changes {
    fn find(root: &Path, providers: &[Provider]) -> Result<Self> {
        let mut outputs = outputs(providers)?;
        outputs.extend(guides::outputs(root, providers)?);
        let mut changed = Vec::new();
        if workspace::is_upstream(root) {
            for page in manual::PAGES {
                outputs.push(schema_manual(root, page)?);
            }
            let readdress = Readdress::read(root)?;
            readdress.complete(&mut outputs);
            changed = readdress.hand_written(root, &outputs)?;
        }
        check_distinct(&outputs)?;
        let orphans = orphans(root, &outputs)?;
        let generated = outputs.len();
        changed.extend(stale(root, outputs)?);
        Ok(Self { stale: changed, orphans, generated })
    }

    fn check_none(&self) -> Result<()> {
        let mut faults = String::new();
        for output in &self.stale {
            faults += &format!("\n  stale: {}", output.path.display());
        }
        for path in &self.orphans {
            faults += &format!("\n  orphaned: {}", path.display());
        }
        ensure!(
            faults.is_empty(),
            "generated files are out of date; run `cargo xtask gen`{faults}"
        );
        Ok(())
    }

    fn make(&self, root: &Path) -> Result<()> {
        if let Some(foreign) = self.orphans.iter().find(|path| !is_generated(&root.join(path))) {
            bail!("{} is in a folder of generated files; move or delete it", foreign.display());
        }
        write(root, &self.stale)?;
        for orphan in &self.orphans {
            fs::remove_file(root.join(orphan))?;
        }
        Ok(())
    }
}

fn outputs(providers: &[Provider]) -> Result<Vec<Output>> {
    let mut outputs = json_schema::files();
    for provider in providers {
        outputs.extend(codegen::rust::files(provider));
        outputs.extend(docs_gen::files(provider).map_err(|message| anyhow!(message))?);
    }
    Ok(outputs)
}

fn check_distinct(outputs: &[Output]) -> Result<()> {
    let mut paths = BTreeSet::new();
    for Output { path, .. } in outputs {
        ensure!(
            paths.insert(path),
            "two schema files name {} in `also_written_to`; change one",
            path.display()
        );
    }
    Ok(())
}

/// A page of the manual with its key tables brought up to date. The rest of it is hand-written.
fn schema_manual(root: &Path, path: &str) -> Result<Output> {
    let page =
        fs::read_to_string(root.join(path)).with_context(|| format!("cannot read {path}"))?;
    let text = manual::with_key_tables(path, &page).map_err(|message| anyhow!(message))?;
    Ok(Output { path: path.into(), text })
}

fn stale(root: &Path, outputs: Vec<Output>) -> Result<Vec<Output>> {
    let mut stale = Vec::new();
    for output in outputs {
        let file = root.join(&output.path);
        if fs::read(&file).is_ok_and(|old| old == output.text.as_bytes()) {
            continue;
        }
        // The manual is the one place where generated and hand-written files lie side by side.
        if output.path.starts_with("docs") && file.exists() && !is_generated(&file) {
            let path = output.path.display();
            bail!("{path} is hand-written; delete it or change `also_written_to`");
        }
        stale.push(output);
    }
    Ok(stale)
}

/// The files that were generated and no longer are, and any other file in a folder that is only for
/// generated ones.
fn orphans(root: &Path, outputs: &[Output]) -> Result<Vec<PathBuf>> {
    let mut generated = files::entries(&root.join(json_schema::FOLDER))?;
    let mut maybe_generated = files::entries(&root.join("docs"))?;
    for tree in ["provider", "tests/provider"] {
        for provider in files::entries(&root.join(tree))? {
            generated.extend(files::entries(&provider.join("src/generated"))?);
            for kind in Kind::TYPES {
                generated.extend(files::entries(&provider.join("docs").join(kind.folder()))?);
            }
            maybe_generated.extend(files::entries(&provider.join("docs").join(guides::FOLDER))?);
            maybe_generated.push(provider.join("docs/index.md"));
            maybe_generated.push(provider.join("src/behaviour/mod.rs"));
        }
    }
    generated.extend(maybe_generated.into_iter().filter(|file| is_generated(file)));

    let current: BTreeSet<_> = outputs.iter().map(|output| output.path.as_path()).collect();
    let mut orphans = Vec::new();
    for file in &generated {
        let path = file.strip_prefix(root)?;
        if !current.contains(path) {
            orphans.push(path.to_owned());
        }
    }
    Ok(orphans)
}

fn is_generated(file: &Path) -> bool {
    fs::read_to_string(file)
        .is_ok_and(|text| text.lines().take(2).any(|line| line.contains(GENERATED_MARK)))
}

/// Writes the generated files. Every file is drafted before one is replaced, so a full disk leaves
/// the old set whole.
fn write(root: &Path, outputs: &[Output]) -> Result<()> {
    let mut drafts = Vec::new();
    for output in outputs {
        let folder = root.join(output.path.parent().unwrap_or(Path::new("")));
        let draft = empty_draft_in(&folder)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        files::write(&draft, &output.text)?;
        drafts.push(draft);
    }
    for (draft, output) in drafts.into_iter().zip(outputs) {
        draft.persist(root.join(&output.path))?;
    }
    Ok(())
}

fn empty_draft_in(folder: &Path) -> Result<TempPath> {
    fs::create_dir_all(folder)?;
    // A plain temporary file would be readable by its owner alone.
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    Ok(draft.into_temp_path())
}
