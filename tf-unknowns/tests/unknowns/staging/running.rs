//! A `tf-unknowns apply` that a test watches, answers and sends signals to.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Child, Command, Stdio};

use acceptance::eventually;
use anyhow::{Context, Result};
use testbed::process;

use super::in_place_of;
use crate::project::{Project, Run};

pub struct Running<'a> {
    project: &'a Project<'a>,
    child: Child,
}

impl<'a> Running<'a> {
    /// `script` from util-linux gives it a terminal of its own.
    pub fn on_terminal(project: &'a Project<'a>, options: &str) -> Result<Self> {
        let mut script = Command::new("script");
        script.args(["--quiet", "--flush", "--return", "--command", &line(options), "/dev/null"]);
        Self::start(project, script)
    }

    pub fn without_terminal(project: &'a Project<'a>, options: &str) -> Result<Self> {
        let mut shell = Command::new("sh");
        shell.args(["-c", &line(options)]);
        Self::start(project, shell)
    }

    pub fn wait_for(&self, words: &str, times: usize) -> Result<()> {
        eventually(&format!("it says {words:?}"), || self.output().matches(words).count() >= times)
            .with_context(|| self.output())
    }

    pub fn press(&mut self, keys: &str) -> Result<()> {
        Ok(self.child.stdin.as_mut().context("it has no input")?.write_all(keys.as_bytes())?)
    }

    /// To `tf-unknowns` alone.
    pub fn signal(&self, name: &str) -> Result<()> {
        let id = fs::read_to_string(self.project.file("id"))?;
        process::read(Command::new("sh").args(["-c", &format!("kill -{name} {id}")])).map(drop)
    }

    /// A process that was killed has the code -1, or behind `script` 128 plus the signal.
    pub fn end(mut self) -> Result<Run> {
        // `wait` would close the input first, which `script` passes on as an answer.
        let _input = self.child.stdin.take();
        let code = self.child.wait()?.code().unwrap_or(-1);
        Ok(Run { code, stdout: self.output(), stderr: String::new() })
    }

    fn start(project: &'a Project<'a>, command: Command) -> Result<Self> {
        let tool = project.tool("apply");
        let mut command = in_place_of(&tool, command);
        command.env("TOOL", tool.get_program()).env("CLI", &project.sandbox.cli.path);
        command.env("SHELL", "/bin/sh").env("TMPDIR", project.path());
        let output = File::create(project.file("output"))?;
        command.stdin(Stdio::piped()).stdout(output.try_clone()?).stderr(output);
        Ok(Self { project, child: command.spawn()? })
    }

    fn output(&self) -> String {
        fs::read_to_string(self.project.file("output")).unwrap_or_default().replace('\r', "")
    }
}

/// A test that fails leaves no process waiting for an answer.
impl Drop for Running<'_> {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

fn line(options: &str) -> String {
    format!(r#"echo $$ > id; exec "$TOOL" apply --cli "$CLI" {options} -- -no-color"#)
}
