//! A private copy of the file system, made of links, in which a few files are different.
//!
//! The folders on the way to the root module and to each edited file are real, and all else in them
//! is a link to the original. Any relative path therefore leads where it did.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use crate::terraform::{Cli, Elsewhere, Options, Planned, PrivateFolder};

/// The environment variable that names the folder in which the `value` provider notes what a plan
/// has answered, for the apply of that plan.
const PLAN_RECORDS: &str = "VALUE_PLAN_RECORD_DIR";

pub struct Mirror {
    private: PrivateFolder,
    /// The folder that stands for the root of the file system.
    top: PathBuf,
    real_root: PathBuf,
    elsewhere: Elsewhere,
}

impl Mirror {
    /// An empty mirror, for the root module in this folder.
    pub(super) fn new(root: &Path) -> Result<Self> {
        let private = PrivateFolder::new()?;
        let top = fs::canonicalize(private.path())?.join("mirror");
        let real_root = fs::canonicalize(root)?;
        let elsewhere = Elsewhere { folder: below(&top, &real_root), variables: Vec::new() };
        Ok(Self { private, top, real_root, elsewhere })
    }

    /// The mirror's copy of the root module.
    pub fn folder(&self) -> &Path {
        &self.elsewhere.folder
    }

    /// What stands in front of each real path.
    pub fn top(&self) -> &Path {
        &self.top
    }

    pub fn elsewhere(&self) -> &Elsewhere {
        &self.elsewhere
    }

    /// Sets an environment variable for the CLI's runs here.
    pub fn set_variable(&mut self, name: &str, value: impl Into<OsString>) {
        self.elsewhere.variables.push((name.to_owned(), value.into()));
    }

    /// Makes a plan that is only looked at. It takes no lock, and keeps its plan records private.
    pub fn plan(&self, cli: &Cli, options: &Options) -> Result<Planned> {
        let mut elsewhere = self.elsewhere.clone();
        elsewhere.variables.push((PLAN_RECORDS.into(), self.private.path().join("records").into()));
        cli.plan(&options.clone().with("lock", false), Some(&elsewhere))
    }

    /// The mirror's path for a file that is named from the real root module.
    pub fn path_of(&self, name: &Path) -> PathBuf {
        below(&self.top, &self.real_path_of(name))
    }

    /// Links the entries of `other` into the mirror's folder `name`, in which the trial must have
    /// written a file.
    pub fn link_in(&self, name: &Path, other: &Path) -> Result<()> {
        for entry in fs::read_dir(other)? {
            let entry = entry?;
            let path = self.path_of(name).join(entry.file_name());
            if !path.exists() {
                link(&entry.path(), &path)?;
            }
        }
        Ok(())
    }

    /// Writes these files, which are named from the root module, and links all the others.
    pub(super) fn fill(&self, files: &BTreeMap<PathBuf, String>) -> Result<()> {
        let files: BTreeMap<_, _> =
            files.iter().map(|(name, text)| (self.real_path_of(name), text)).collect();
        let innermost = files.keys().filter_map(|file| file.parent()).chain([&*self.real_root]);
        let folders: BTreeSet<_> = innermost.flat_map(Path::ancestors).collect();
        for folder in &folders {
            fs::create_dir_all(below(&self.top, folder))?;
        }
        for (file, text) in &files {
            fs::write(below(&self.top, file), text)?;
        }
        for folder in &folders {
            // A folder further up may be one that the user can pass through but not list.
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let original = entry.path();
                if !folders.contains(&*original) && !files.contains_key(&original) {
                    link(&original, &below(&self.top, &original))
                        .with_context(|| format!("cannot link to {}", original.display()))?;
                }
            }
        }
        Ok(())
    }

    /// The absolute path of a file that is named from the root module. As in the CLI, a `..` goes
    /// by the spelling of the path, and not by where a link leads.
    fn real_path_of(&self, name: &Path) -> PathBuf {
        let mut path = self.real_root.clone();
        for part in name.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = path.pop(),
                Component::Prefix(_) | Component::RootDir | Component::Normal(_) => path.push(part),
            }
        }
        path
    }
}

fn below(top: &Path, absolute: &Path) -> PathBuf {
    let names = absolute.components().filter(|part| matches!(part, Component::Normal(_)));
    top.components().chain(names).collect()
}

#[cfg(unix)]
fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

#[cfg(windows)]
fn link(original: &Path, link: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};

    if original.is_dir() { symlink_dir(original, link) } else { symlink_file(original, link) }
}
