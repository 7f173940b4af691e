//! This repository as another one depends on it: at a git URL.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::Result;
use testbed::cli::Cli;
use testbed::{cargo, files, process};

use crate::{Checkout, real_target, root};

impl Checkout {
    /// What `cargo xtask new ARGUMENTS --repository FOLDER` writes. Take
    /// [`Checkout::wait_to_build`] before building in it.
    pub fn own_repository(arguments: &str) -> Result<Self> {
        // Its binaries have other names than ours, so it can use the dependencies compiled for us.
        let own = Self { folder: tempfile::tempdir()?, target: real_target(), wrapper: "" };
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        xtask.current_dir(snapshot()).arg("new").args(arguments.split(' '));
        process::read(xtask.arg("--repository").arg(own.path()))?;
        Ok(own)
    }

    /// Cargo as the repository's author runs it, with the CLI that these tests use.
    pub fn cargo(&self, arguments: &str) -> Result<Command> {
        let mut cargo = self.building(cargo::command(self.path()));
        cargo.args(arguments.split(' ')).env("TF_ACC_TERRAFORM_PATH", Cli::find(root())?.path);
        cargo.env_remove("TEST_PROVIDERS_FROM");
        Ok(cargo)
    }
}

/// A git repository of the files as they are now. The same files give the same URL and commit, so
/// Cargo compiles them once.
pub fn snapshot() -> &'static Path {
    static SNAPSHOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("upstream");
        _ = fs::remove_dir_all(&folder);
        files::copy_tree(root(), &folder).expect("the repository can be copied");
        // No dependent builds these, and a change to them should not make another commit.
        for unused in ["docs", "xtask/tests"] {
            fs::remove_dir_all(folder.join(unused)).expect("the copy has the folder");
        }
        commit_everything(&folder).expect("git can commit");
        folder
    });
    &SNAPSHOT
}

pub fn commit_everything(folder: &Path) -> Result<()> {
    git(folder, "init --initial-branch=main")?;
    git(folder, "add --all")?;
    git(folder, "-c user.name=test -c user.email=test@example.com commit --no-gpg-sign -m files")?;
    Ok(())
}

pub fn git(folder: &Path, arguments: &str) -> Result<String> {
    const DATE: &str = "2020-01-01T00:00:00Z";
    let mut git = Command::new("git");
    git.current_dir(folder).envs([("GIT_AUTHOR_DATE", DATE), ("GIT_COMMITTER_DATE", DATE)]);
    process::read(git.args(arguments.split(' ')))
}
