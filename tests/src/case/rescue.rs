//! Destroying what a case that reaches a service has left behind.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use testbed::files;

use crate::Project;

/// The files of a root module at one moment.
pub struct Snapshot(BTreeMap<PathBuf, Vec<u8>>);

impl Snapshot {
    pub fn of(project: &Project<'_>) -> Result<Self> {
        let files = configuration(project)?.into_iter();
        files.map(|file| Ok((file.clone(), fs::read(file)?))).collect::<Result<_>>().map(Self)
    }

    fn restore(&self, project: &Project<'_>) -> Result<()> {
        for file in configuration(project)? {
            fs::remove_file(file)?;
        }
        self.0.iter().try_for_each(|(file, contents)| files::write(file, contents))
    }
}

/// Destroys whatever the state holds. If the configuration no longer plans, each earlier one is
/// tried, the latest first. If none works, the state is kept and the error says where.
pub fn destroy_leftovers(project: &Project<'_>, earlier: &[Snapshot]) -> Result<()> {
    if !project.has_objects()? {
        return Ok(());
    }
    let destroy = || project.run(&["destroy", "-auto-approve", "-no-color"]).map(drop);
    let Err(failure) = destroy() else { return Ok(()) };
    for snapshot in earlier.iter().rev() {
        snapshot.restore(project)?;
        if project.initialise().and_then(|()| destroy()).is_ok() {
            return Ok(());
        }
    }
    let kept = crate::root().join("target/undestroyed");
    fs::create_dir_all(&kept)?;
    let kept = tempfile::tempdir_in(kept)?.keep();
    files::copy_tree(&project.path(""), &kept)?;
    fs::copy(project.path("terraform.tfstate"), kept.join("terraform.tfstate"))?;
    Err(failure).with_context(|| {
        format!("objects may still exist, so their state is kept in {}", kept.display())
    })
}

fn configuration(project: &Project<'_>) -> Result<Vec<PathBuf>> {
    let mut entries = files::entries(&project.path(""))?;
    entries
        .retain(|file| file.extension().is_some_and(|ending| ending == "tf" || ending == "tfvars"));
    Ok(entries)
}
