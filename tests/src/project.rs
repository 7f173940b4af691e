//! A working directory, and the CLI commands that tests run in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use xtask::sandbox::Sandbox;
use xtask::{process, repository};

/// Values that many configurations need. One that names `local.u` or `local.p` gets its definition.
const HELPERS: [(&str, &str); 2] = [
    // A string that is unknown in the first plan and "a" afterwards.
    (
        "local.u",
        "resource \"value_promise\" \"u\" { value = \"a\" }\nlocals { u = tostring(value_promise.u.result) }\n",
    ),
    // Unknown in every plan, for `proposed_unknown`.
    (
        "local.p",
        "resource \"value_unknown_proposer\" \"p\" {}\nlocals { p = value_unknown_proposer.p.value }\n",
    ),
];

/// It lies where an example does, so `../../modules` leads to the modules.
pub struct Project<'a> {
    pub sandbox: &'a Sandbox,
    pub env: BTreeMap<String, String>,
    folder: TempDir,
}

impl<'a> Project<'a> {
    pub fn empty(sandbox: &'a Sandbox) -> Result<Self> {
        let project =
            Self { sandbox, env: BTreeMap::new(), folder: tempfile::tempdir_in(sandbox.path())? };
        repository::copy_tree(
            &crate::root().join("modules"),
            &project.folder.path().join("modules"),
        )?;
        fs::create_dir_all(project.path(""))?;
        fs::create_dir(project.temp_dir())?;
        Ok(project)
    }

    /// Initialised, with this configuration.
    pub fn with(sandbox: &'a Sandbox, config: &str) -> Result<Self> {
        let project = Self::empty(sandbox)?;
        project.configure("main.tf", config)?;
        project.run(&["init"])?;
        Ok(project)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("examples/project").join(file)
    }

    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        repository::write(&self.path(file), text)
    }

    /// Writes a module's configuration, with the helpers and the `required_providers` that it needs.
    pub fn configure(&self, file: &str, config: &str) -> Result<()> {
        let names = |word: &str| {
            config
                .split(|letter: char| !letter.is_alphanumeric() && letter != '.')
                .any(|found| found == word)
        };
        let helpers =
            HELPERS.iter().filter(|(name, _)| names(name)).map(|(_, definition)| *definition);
        let config = format!("{config}\n{}", helpers.collect::<String>());
        let uses = |name: &str| {
            config.contains(&format!("\"{name}_"))
                || config.contains(&format!("provider::{name}::"))
        };
        let sources = (crate::binaries().iter().map(|binary| &binary.provider))
            .filter(|name| uses(name) && !config.contains("required_providers"))
            .map(|name| format!("    {name} = {{ source = \"terraform.local/local/{name}\" }}\n"))
            .collect::<String>();
        let required = format!("terraform {{\n  required_providers {{\n{sources}  }}\n}}\n");
        self.write(file, &if sources.is_empty() { config.clone() } else { required + &config })
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.sandbox.command(&self.path(""));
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

    /// Runs `plan`, `apply`, `destroy` or `validate`, which may fail.
    pub fn attempt(&self, verb: &str, arguments: &[&str]) -> Result<Outcome> {
        let output = self.command(&[verb, "-json"]).args(arguments).output()?;
        let events = serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter()
            .map_while(Result::ok)
            .collect();
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        Ok(Outcome { verb: verb.to_owned(), succeeded: output.status.success(), events, printed })
    }

    /// Plans into a file, without warnings.
    pub fn plan(&self, file: &str, arguments: &[&str]) -> Result<Plan> {
        self.attempt("plan", &[&["-out", file], arguments].concat())?.passed(&[])?;
        self.show(file)
    }

    pub fn show(&self, file: &str) -> Result<Plan> {
        self.json(&["show", "-json", file]).map(Plan)
    }

    /// Applies a saved plan, without warnings, and returns the outputs.
    pub fn apply(&self, file: &str) -> Result<Value> {
        self.attempt("apply", &[file])?.passed(&[])?;
        self.outputs()
    }

    pub fn outputs(&self) -> Result<Value> {
        let outputs = self.json(&["output", "-json"])?;
        Ok(outputs
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, output)| (name, output["value"].clone()))
            .collect())
    }

    /// Another working directory, with another temporary directory, that has only these entries of this one.
    pub fn elsewhere(&self, entries: &[String]) -> Result<Self> {
        let other = Self { env: self.env.clone(), ..Self::empty(self.sandbox)? };
        for entry in entries {
            process::read(
                Command::new("cp").arg("-RP").arg(self.path(entry)).arg(other.path(entry)),
            )?;
        }
        other.run(&["init"])?;
        Ok(other)
    }

    /// The plan records in the default folder.
    pub fn records(&self) -> Result<Vec<PathBuf>> {
        repository::entries(&self.path(".terraform/value-plan-records"))
    }

    pub fn check_no_socket_is_left(&self) -> Result<()> {
        let mut left = repository::entries(&self.temp_dir())?;
        left.retain(|path| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("tf-provider-"))
        });
        ensure!(left.is_empty(), "sockets were left behind: {left:?}");
        Ok(())
    }

    fn temp_dir(&self) -> PathBuf {
        self.folder.path().join("tmp")
    }
}

/// How a command ended, from its `-json` output.
pub struct Outcome {
    verb: String,
    succeeded: bool,
    events: Vec<Value>,
    printed: String,
}

impl Outcome {
    /// Fails on an error, and on a warning that contains none of `allowed`.
    pub fn passed(self, allowed: &[String]) -> Result<Self> {
        ensure!(self.succeeded, "{} failed:\n{}", self.verb, self.report());
        let is_allowed = |warning: &String| allowed.iter().any(|part| warning.contains(part));
        ensure!(
            self.diagnostics("warning").iter().all(is_allowed),
            "{} gave a warning:\n{}",
            self.verb,
            self.report()
        );
        Ok(self)
    }

    /// Fails unless the command did, with each of these in its errors.
    pub fn failed_with(&self, parts: &[impl AsRef<str>]) -> Result<()> {
        ensure!(!self.succeeded, "{} succeeded", self.verb);
        self.said("error", parts)
    }

    pub fn said(&self, severity: &str, parts: &[impl AsRef<str>]) -> Result<()> {
        let said = self.diagnostics(severity).join("\n");
        for part in parts.iter().map(AsRef::as_ref) {
            ensure!(
                said.contains(part),
                "{} gave no {severity} with {part:?}:\n{}",
                self.verb,
                self.report()
            );
        }
        Ok(())
    }

    /// Each diagnostic's summary and detail, and the source line that it points at.
    pub fn diagnostics(&self, severity: &str) -> Vec<String> {
        let listed = self
            .events
            .iter()
            .flat_map(|event| event["diagnostics"].as_array().into_iter().flatten());
        let all = self.events.iter().map(|event| &event["diagnostic"]).chain(listed);
        let describe = |found: &Value| {
            let parts = [&found["summary"], &found["detail"], &found["snippet"]["code"]];
            parts.map(|part| part.as_str().unwrap_or_default().trim()).join(" | ")
        };
        all.filter(|found| found["severity"] == severity).map(describe).collect()
    }

    /// The resources and outputs that a plan would change, each as `action address`.
    pub fn changes(&self) -> Vec<String> {
        let resources = self.events.iter().filter(|event| event["type"] == "planned_change");
        let resources = resources.map(|event| {
            (&event["change"]["action"], event["change"]["resource"]["addr"].to_string())
        });
        let outputs = self.events.iter().filter_map(|event| event["outputs"].as_object()).flatten();
        let outputs = outputs.map(|(name, output)| (&output["action"], format!("output.{name}")));
        let changes = resources.chain(outputs).filter(|(action, _)| *action != "noop");
        changes.map(|(action, address)| format!("{action} {address}").replace('"', "")).collect()
    }

    fn report(&self) -> String {
        let diagnostics = [self.diagnostics("error"), self.diagnostics("warning")].concat();
        if diagnostics.is_empty() { self.printed.clone() } else { diagnostics.join("\n") }
    }
}

/// A saved plan, from `show -json`.
pub struct Plan(Value);

impl Plan {
    /// Such as `no-op`, `update` or `delete,create`; `absent` if the plan lacks the address.
    pub fn action(&self, address: &str) -> String {
        let mut changes = self.0["resource_changes"].as_array().into_iter().flatten();
        let Some(found) = changes.find(|change| change["address"] == address) else {
            return "absent".into();
        };
        let actions = found["change"]["actions"].as_array().into_iter().flatten();
        actions.filter_map(Value::as_str).collect::<Vec<_>>().join(",")
    }

    /// Each output's value, or `"(unknown)"` if a part of it is.
    pub fn outputs(&self) -> Value {
        let outputs = self.0["output_changes"].as_object().into_iter().flatten();
        let planned = |change: &Value| {
            xtask::demo::planned_value(change).cloned().unwrap_or_else(|| "(unknown)".into())
        };
        outputs.map(|(name, change)| (name, planned(change))).collect()
    }
}
