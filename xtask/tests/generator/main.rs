//! `cargo xtask gen` and `new` as their users meet them, and the manual's claims about them.

mod address;
mod api_provider;
mod baseline;
mod commands;
mod from_schema;
mod manual;
mod own_repository;
mod upstream;
mod walk_through;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use tempfile::TempDir;
use testbed::{files, process};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the repository")
}

/// A copy of the repository, to change at will.
struct Checkout {
    folder: TempDir,
    /// Copies build in a folder that lasts, so only the first run compiles the dependencies.
    target: PathBuf,
}

impl Checkout {
    fn new() -> Result<Self> {
        let checkout =
            Self { folder: tempfile::tempdir()?, target: root().join("target/checkout") };
        for folder in ["", ".cargo", codegen::json_schema::FOLDER] {
            files::copy_tree(&root().join(folder), &checkout.path().join(folder))?;
        }
        Ok(checkout)
    }

    /// Copies share a build folder, and Cargo goes by the age of files. So a test that builds
    /// takes this before it makes its copy.
    fn wait_to_build() -> MutexGuard<'static, ()> {
        static BUILDING: Mutex<()> = Mutex::new(());
        BUILDING.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn write(&self, file: &str, text: &str) -> Result<()> {
        files::write(&self.path().join(file), text)
    }

    fn read(&self, file: &str) -> Result<String> {
        Ok(std::fs::read_to_string(self.path().join(file))?)
    }

    fn edit(&self, file: &str, from: &str, to: &str) -> Result<()> {
        let text = self.read(file)?;
        assert!(text.contains(from), "{file} has no {from:?}");
        self.write(file, &text.replacen(from, to, 1))
    }

    fn xtask(&self, arguments: &str) -> Result<String> {
        process::read(&mut self.xtask_command(arguments))
    }

    /// The xtask of the real checkout, which finds this one by its working directory.
    fn xtask_command(&self, arguments: &str) -> Command {
        let mut xtask = self.building(Command::new(env!("CARGO_BIN_EXE_xtask")));
        xtask.args(arguments.split(' '));
        xtask
    }

    /// What a command that has to fail says.
    fn refusal(&self, arguments: &str) -> String {
        self.xtask(arguments).expect_err(arguments).to_string()
    }

    fn building(&self, mut command: Command) -> Command {
        command.current_dir(self.path()).env("CARGO_TARGET_DIR", &self.target);
        command
    }
}
