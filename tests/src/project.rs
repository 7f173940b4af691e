//! A working directory, and the CLI commands that tests run in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use testbed::plan::Plan;
use testbed::sandbox::Sandbox;
use testbed::{files, process};

use crate::{Outcome, preamble, shared_init};

/// Settings that make the CLI use less processor time. Tests already fill every core, and most
/// commands end before they need to collect garbage.
pub const THRIFTY_GO: [(&str, &str); 2] = [("GOMAXPROCS", "1"), ("GOGC", "400")];

/// A working directory for one test. It lies where an example does, so `../../modules` leads to a
/// copy of the modules.
pub struct Project<'a> {
    pub sandbox: &'a Sandbox,
    pub env: BTreeMap<String, String>,
    /// Stands for the root of the repository.
    stage: TempDir,
    directory: PathBuf,
}

impl<'a> Project<'a> {
    pub fn empty(sandbox: &'a Sandbox) -> Result<Self> {
        let stage = tempfile::tempdir_in(sandbox.path())?;
        files::copy_tree(&crate::root().join("modules"), &stage.path().join("modules"))?;
        let directory = stage.path().join("examples/project");
        let project = Self { sandbox, env: BTreeMap::new(), stage, directory };
        fs::create_dir_all(&project.directory)?;
        fs::create_dir(project.temp_dir())?;
        Ok(project)
    }

    /// An initialised project with this configuration, whose providers run without TLS.
    pub fn with(sandbox: &'a Sandbox, config: &str) -> Result<Self> {
        let mut project = Self::empty(sandbox)?;
        project.do_without_tls();
        project.configure("main.tf", config)?;
        project.initialise()?;
        Ok(project)
    }

    /// A copy of a folder of the repository, such as `modules/is_known`. It is not initialised.
    pub fn copy_of(sandbox: &'a Sandbox, folder: &str) -> Result<Self> {
        let mut project = Self::empty(sandbox)?;
        project.directory = project.stage.path().join(folder);
        files::copy_tree(&crate::root().join(folder), &project.directory)?;
        Ok(project)
    }

    /// Does what `init` would. Where that is only to link providers, it starts no CLI.
    pub fn initialise(&self) -> Result<()> {
        let mut root_module = String::new();
        for path in files::entries(&self.directory)? {
            if path.extension() == Some("tf".as_ref()) {
                root_module += &fs::read_to_string(path)?;
            }
        }
        let is_unusual = root_module.contains("backend \"") || self.env.contains_key("TF_DATA_DIR");
        if is_unusual || !shared_init::link_providers(self.sandbox, &self.directory)? {
            self.run(&["init"])?;
        } else if root_module.contains("module \"") {
            self.run(&["get"])?;
        }
        Ok(())
    }

    /// Leaves out the handshake, which is a third of a small plan. The examples' folders and the
    /// installer's tests keep it.
    pub fn do_without_tls(&mut self) {
        self.env.insert("TF_DISABLE_PLUGIN_TLS".to_owned(), "1".to_owned());
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.directory.join(file)
    }

    /// Writes a file as it is.
    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        files::write(&self.path(file), text)
    }

    /// Writes a file of a module. The module gets the `required_providers`, `local.u` and
    /// `local.p` that any of its files needs.
    pub fn configure(&self, file: &str, config: &str) -> Result<()> {
        self.write(file, config)?;
        let preamble_file = self.path(file).with_file_name(preamble::FILE);
        let mut module = String::new();
        for path in files::entries(&preamble_file.with_file_name(""))? {
            if path.extension() == Some("tf".as_ref()) && path != preamble_file {
                module += &fs::read_to_string(path)?;
                module += "\n";
            }
        }
        files::write(&preamble_file, preamble::for_module(&module))
    }

    /// What [`Project::configure`] has added to the root module.
    pub(crate) fn preamble(&self) -> Option<String> {
        fs::read_to_string(self.path(preamble::FILE)).ok()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.sandbox.command(&self.directory);
        command.envs(THRIFTY_GO);
        command.args(arguments).env("TMPDIR", self.temp_dir()).envs(&self.env);
        command
    }

    /// Runs a command that has to succeed.
    pub fn run(&self, arguments: &[&str]) -> Result<String> {
        process::read(&mut self.command(arguments))
    }

    pub fn json(&self, arguments: &[&str]) -> Result<Value> {
        Ok(serde_json::from_str(&self.run(arguments)?)?)
    }

    /// Runs `plan`, `apply`, `destroy`, `validate` or `test`, which may fail.
    pub fn attempt(&self, verb: &str, arguments: &[&str]) -> Result<Outcome> {
        let output = self.command(&[verb, "-json"]).args(arguments).output()?;
        Ok(Outcome::new(verb, &output))
    }

    /// Plans into a file, without warnings.
    pub fn plan(&self, file: &str, arguments: &[&str]) -> Result<Plan> {
        self.attempt("plan", &[&["-out", file], arguments].concat())?.passed(&[])?;
        self.show(file)
    }

    pub fn show(&self, file: &str) -> Result<Plan> {
        Ok(Plan(self.json(&["show", "-json", file])?))
    }

    /// Applies a saved plan, without warnings, and returns the outputs.
    pub fn apply(&self, file: &str) -> Result<Value> {
        self.attempt("apply", &[file])?.passed(&[])?;
        self.outputs()
    }

    pub fn outputs(&self) -> Result<Value> {
        let state = self.state()?;
        let outputs = state["outputs"].as_object().into_iter().flatten();
        Ok(outputs.map(|(name, output)| (name, output["value"].clone())).collect())
    }

    /// The state of the selected workspace, or null before there is one.
    pub fn state(&self) -> Result<Value> {
        // Reading the file saves starting a CLI, but only the CLI knows which workspace is selected.
        if self.path("terraform.tfstate.d").exists() {
            return self.json(&["state", "pull"]);
        }
        let file = self.path("terraform.tfstate");
        let text = if file.exists() { fs::read_to_string(file)? } else { String::new() };
        Ok(if text.is_empty() { Value::Null } else { serde_json::from_str(&text)? })
    }

    /// Whether the state holds anything that a destroy would delete.
    pub fn has_objects(&self) -> Result<bool> {
        Ok(self.state()?["resources"].to_string().contains(r#""mode":"managed""#))
    }

    /// Another working directory, with another temporary directory, that has only these entries
    /// of this one.
    pub fn elsewhere(&self, entries: &[String]) -> Result<Self> {
        let mut other = Self::empty(self.sandbox)?;
        other.env = self.env.clone();
        for entry in entries {
            copy(&self.path(entry), &other.path(entry))?;
        }
        if self.path(preamble::FILE).exists() {
            copy(&self.path(preamble::FILE), &other.path(preamble::FILE))?;
        }
        other.initialise()?;
        // A saved plan applies only with the lock file that it was made with.
        let lock = ".terraform.lock.hcl";
        if self.path(lock).exists() {
            fs::copy(self.path(lock), other.path(lock))?;
        }
        Ok(other)
    }

    /// The plan records in the default folder.
    pub fn records(&self) -> Result<Vec<PathBuf>> {
        files::entries(&self.path(".terraform/value-plan-records"))
    }

    pub fn check_no_socket_is_left(&self) -> Result<()> {
        for path in files::entries(&self.temp_dir())? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            ensure!(!name.starts_with("tf-provider-"), "a socket was left in {}", path.display());
        }
        Ok(())
    }

    fn temp_dir(&self) -> PathBuf {
        self.stage.path().join("tmp")
    }
}

/// Copies a file or a folder. Keeps hidden entries and symbolic links, which `.terraform` has.
fn copy(from: &Path, to: &Path) -> Result<()> {
    process::read(Command::new("cp").arg("-RP").arg(from).arg(to))?;
    Ok(())
}
