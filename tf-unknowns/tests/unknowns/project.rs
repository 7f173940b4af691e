//! A working directory in which both the CLI and `tf-unknowns` run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use acceptance::THRIFTY_GO;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use testbed::sandbox::Sandbox;
use testbed::{files, process};

/// The words of a configuration for which `init` has work to do, in either syntax.
const NEED_INIT: [&str; 4] = ["module", "provider", "backend \"", "\"backend\""];

pub struct Project<'a> {
    pub sandbox: &'a Sandbox,
    folder: TempDir,
}

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl<'a> Project<'a> {
    /// A project with these files, not yet initialised.
    pub fn new(sandbox: &'a Sandbox, files: &[(&str, &str)]) -> Result<Self> {
        let project = Self { sandbox, folder: tempfile::tempdir_in(sandbox.path())? };
        files.iter().try_for_each(|(name, text)| files::write(&project.file(name), text))?;
        Ok(project)
    }

    /// A project with these files, after `init` if that has anything to install or record.
    pub fn initialised(sandbox: &'a Sandbox, files: &[(&str, &str)]) -> Result<Self> {
        let project = Self::new(sandbox, files)?;
        let has_sign = |text: &str| NEED_INIT.iter().any(|sign| text.contains(sign));
        if files.iter().any(|(_, text)| has_sign(text)) {
            project.cli(&["init"])?;
        }
        Ok(project)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    /// Runs the CLI, which has to succeed.
    pub fn cli(&self, arguments: &[&str]) -> Result<String> {
        let mut command = self.sandbox.command(self.path());
        process::read(command.envs(THRIFTY_GO).env("TF_CLI_ARGS", "-no-color").args(arguments))
    }

    /// `tf-unknowns` in the CLI's environment, with no `--cli` yet.
    pub fn tool(&self, verb: &str) -> Command {
        let program = Path::new(env!("CARGO_BIN_EXE_tf-unknowns"));
        let mut command = self.sandbox.command_of(program, self.path());
        command.envs(THRIFTY_GO).arg(verb);
        command
    }

    pub fn command(&self, verb: &str) -> Command {
        let mut command = self.tool(verb);
        command.arg("--cli").arg(&self.sandbox.cli.path);
        command
    }

    /// Writes a shell script to pass as the CLI.
    pub fn wrapper(&self, script: &str) -> Result<PathBuf> {
        // Written by another process: one that this process had open could be busy in a test's child.
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > cli.sh && chmod +x cli.sh"#;
        let mut shell = Command::new("sh");
        process::read(shell.current_dir(self.path()).args(["-c", write, "sh", script]))?;
        Ok(self.file("cli.sh"))
    }

    pub fn explain(&self, arguments: &[&str]) -> Result<Run> {
        Run::of(self.command("explain").args(arguments))
    }

    /// Makes the edits of `explain --json` as a user would, from the last to the first.
    pub fn paste(&self, mut edits: Vec<&Value>) -> Result<()> {
        let place = |edit: &Value| {
            (text(&edit["file"]).to_owned(), edit["line"].as_u64(), edit["column"].as_u64())
        };
        edits.sort_by_key(|edit| (place(edit), text(&edit["new"])));
        edits.dedup();
        for edit in edits.into_iter().rev() {
            let (name, line, column) = place(edit);
            let (line, column) = line.zip(column).context("an edit has no place")?;
            let mut source = fs::read_to_string(self.file(&name)).unwrap_or_default();
            let lines_before: usize =
                source.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
            let in_line: usize =
                source[lines_before..].chars().take(column as usize - 1).map(char::len_utf8).sum();
            let (start, old) = (lines_before + in_line, text(&edit["old"]));
            ensure!(source[start..].starts_with(old), "{edit} does not match the file");
            source.replace_range(start..start + old.len(), text(&edit["new"]));
            fs::write(self.file(&name), source)?;
        }
        Ok(())
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Result<Self> {
        let output = command.output()?;
        let code = output.status.code().context("it was killed")?;
        Ok(Self {
            code,
            stdout: String::from_utf8(output.stdout)?,
            stderr: String::from_utf8(output.stderr)?,
        })
    }

    pub fn with_code(self, code: i32) -> Result<Self> {
        ensure!(
            self.code == code,
            "exit {}, not {code}\n{}{}",
            self.code,
            self.stdout,
            self.stderr
        );
        Ok(self)
    }

    pub fn json(&self) -> Result<Value> {
        serde_json::from_str(&self.stdout)
            .with_context(|| format!("{}{}", self.stdout, self.stderr))
    }

    pub fn says(self, words: &str) -> Result<Self> {
        let all = format!("{}{}", self.stdout, self.stderr);
        ensure!(all.contains(words), "{words:?} is not in:\n{all}");
        Ok(self)
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
