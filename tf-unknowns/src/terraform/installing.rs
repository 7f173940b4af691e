//! Installing one provider in a private folder, so that a trial need not redo the user's `init`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use anyhow::{Result, ensure};

use super::cli::{Cli, Elsewhere};
use super::interrupt;
use super::options::Options;
use super::private_folder::PrivateFolder;

pub const LOCK_FILE: &str = ".terraform.lock.hcl";

pub struct InstalledProvider {
    /// Its block for a lock file.
    pub lock: String,
    private: PrivateFolder,
}

impl Cli {
    /// Installs a provider in a private folder. The inner error is the CLI's complaint, if it
    /// cannot find or install the provider.
    pub fn install_privately(&self, source: &str) -> Result<Result<InstalledProvider>> {
        let private = PrivateFolder::new()?;
        let folder = private.path().to_owned();
        let requirement = format!(
            "terraform {{\n  required_providers {{\n    it = {{ source = \"{source}\" }}\n  }}\n}}\n"
        );
        fs::write(folder.join("main.tf"), requirement)?;
        let variables = vec![("TF_DATA_DIR".to_owned(), folder.join("data").into())];
        let elsewhere = Elsewhere { folder: folder.clone(), variables };
        let mut command = self.command("init", &Options::NONE, Some(&elsewhere))?;
        command.args(["-backend=false", "-input=false", "-no-color"]).env_remove("TF_WORKSPACE");
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        let output = interrupt::run(&mut command, Child::wait_with_output)?;
        let installed = || {
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
            let lock = fs::read_to_string(folder.join(LOCK_FILE))?;
            Ok(InstalledProvider { lock, private })
        };
        Ok(installed())
    }
}

impl InstalledProvider {
    /// The folder that takes the place of `.terraform`.
    pub fn data_folder(&self) -> PathBuf {
        self.private.path().join("data")
    }
}

/// Each `providers/HOST/NAMESPACE/TYPE/VERSION` in a data folder, relative to it.
pub fn provider_versions(data_folder: &Path) -> Vec<PathBuf> {
    let inside = |folder: &PathBuf| -> Vec<_> {
        let entries = fs::read_dir(data_folder.join(folder)).into_iter().flatten().flatten();
        entries.filter(|it| it.path().is_dir()).map(|it| folder.join(it.file_name())).collect()
    };
    (0..4).fold(vec!["providers".into()], |folders, _| folders.iter().flat_map(inside).collect())
}
