//! `cargo xtask gen` and `new` as their users meet them, and the manual's claims about them.

mod address;
mod baseline;
mod commands;
mod from_schema;
mod imports;
mod manual;
mod own_repository;
mod upstream;
mod walk_through;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use tempfile::TempDir;
use testbed::{files, process};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the repository")
}

/// Crates of which copies share one build. A test that edits one takes [`Checkout::apart`].
const SHARED_CRATES: [&str; 4] = ["address", "proto", "provider/runtime", "schema-core"];

/// A copy of the repository, to change at will.
struct Checkout {
    folder: TempDir,
    /// Where its finished programs go.
    target: PathBuf,
    /// Runs the compiler for its crates. Cargo keeps apart what it builds through each wrapper.
    wrapper: &'static str,
}

impl Checkout {
    fn new() -> Result<Self> {
        let target = real_target().join("checkout");
        let checkout = Self { folder: tempfile::tempdir()?, target, wrapper: "/usr/bin/env" };
        for folder in ["", ".cargo", codegen::json_schema::FOLDER] {
            files::copy_tree(&root().join(folder), &checkout.path().join(folder))?;
        }
        for folder in SHARED_CRATES {
            keep_times(&root().join(folder), &checkout.path().join(folder))?;
        }
        Ok(checkout)
    }

    /// A copy that builds every crate of its own, so that it may edit any.
    fn apart() -> Result<Self> {
        Ok(Self { wrapper: "/usr/bin/nice", ..Self::new()? })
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
        if cfg!(unix) && self.target != real_target() {
            // The dependencies are those that were compiled for the real checkout.
            command.env("CARGO_BUILD_BUILD_DIR", real_target());
            command.env("RUSTC_WORKSPACE_WRAPPER", self.wrapper);
        }
        command
    }
}

/// The build folder of the real checkout.
fn real_target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("")
}

/// Gives each file of a copy the modification time of its original.
fn keep_times(original: &Path, copy: &Path) -> Result<()> {
    for path in files::entries(copy)? {
        let original = original.join(path.strip_prefix(copy)?);
        if path.is_dir() {
            keep_times(&original, &path)?;
        } else {
            File::open(path)?.set_modified(original.metadata()?.modified()?)?;
        }
    }
    Ok(())
}
