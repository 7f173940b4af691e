//! Someone who runs a CLI with the page's provider.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use serde_json::Value;
use tempfile::TempDir;
use testbed::sandbox::Sandbox;
use testbed::{files, process};

use super::api::{Api, TOKEN};

const PREAMBLE: &str = r#"
    terraform {
      required_providers {
        acme = { source = "terraform.local/acme/acme" }
      }
    }
"#;

pub struct User<'a> {
    sandbox: &'a Sandbox,
    pub api: &'a Api,
    folder: TempDir,
}

impl<'a> User<'a> {
    pub fn new(sandbox: &'a Sandbox, api: &'a Api) -> Result<Self> {
        let user = Self { sandbox, api, folder: tempfile::tempdir_in(sandbox.path())? };
        user.writes("")?;
        user.runs("init")?;
        Ok(user)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn writes(&self, config: &str) -> Result<()> {
        files::write(&self.path("main.tf"), format!("{PREAMBLE}{config}\n"))
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.sandbox.command(self.folder.path());
        command.args(arguments.split(' ')).env("TF_CLI_ARGS", "-no-color");
        command.env("ACME_ENDPOINT", &self.api.endpoint).env("ACME_TOKEN", TOKEN);
        command
    }

    pub fn runs(&self, arguments: &str) -> Result<String> {
        process::read(&mut self.command(arguments))
    }

    /// What a command that has to fail says.
    pub fn is_refused(&self, arguments: &str) -> String {
        self.runs(arguments).expect_err(arguments).to_string()
    }

    pub fn applies(&self) -> Result<String> {
        self.runs("apply -auto-approve")
    }

    pub fn plans_no_change(&self) -> Result<()> {
        self.runs("plan -detailed-exitcode").map(drop)
    }

    /// The only instance of this mode, `managed` or `data`, in the state file.
    pub fn stored(&self, mode: &str) -> Result<Value> {
        let state: Value = serde_json::from_slice(&std::fs::read(self.path("terraform.tfstate"))?)?;
        let mut resources = state["resources"].as_array().into_iter().flatten();
        let found = resources.find(|resource| resource["mode"] == mode);
        Ok(found.map(|resource| resource["instances"][0].clone()).unwrap_or_default())
    }
}
