//! The cases in which `fix` must leave the files alone, and say why.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, ensure};
use serde::Deserialize;
use testbed::sandbox::Sandbox;

use super::{apply_in_stages, borrowed, fix};
use crate::project::Project;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    files: BTreeMap<String, String>,
    /// Whether an apply in stages comes first.
    #[serde(default)]
    exists: bool,
    /// Those of `fix --write`.
    #[serde(default)]
    arguments: String,
    code: i32,
    says: Vec<String>,
}

impl Case {
    pub fn run(&self, sandbox: &Sandbox) -> Result<()> {
        let project = Project::initialised(sandbox, &borrowed(&self.files))?;
        if self.exists {
            apply_in_stages(&project, "")?;
        }
        let run = fix(&project, &format!("--write {}", self.arguments))?.with_code(self.code)?;
        ensure!(run.stdout.is_empty(), "it prints a diff:\n{}", run.stdout);
        for (name, text) in &self.files {
            ensure!(fs::read_to_string(project.file(name))? == *text, "{name} is edited");
        }
        self.says.iter().try_fold(run, |run, words| run.says(words)).map(drop)
    }
}
