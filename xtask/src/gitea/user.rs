//! Someone who runs a CLI against Gitea.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use codegen::model::Provider;
use serde_json::Value;
use testbed::plan::Plan;
use testbed::sandbox::Sandbox;
use testbed::{files, process};

use super::server::Gitea;

pub struct User<'a> {
    pub gitea: &'a Gitea,
    sandbox: &'a Sandbox,
    folder: PathBuf,
}

impl<'a> User<'a> {
    /// A user in an initialised folder that requires the provider `gitea` of `providers`.
    pub fn new(sandbox: &'a Sandbox, gitea: &'a Gitea, providers: &[Provider]) -> Result<Self> {
        let provider =
            providers.iter().find(|own| own.name == "gitea").context("no provider is gitea")?;
        let user = Self { gitea, sandbox, folder: tempfile::tempdir_in(sandbox.path())?.keep() };
        let source = format!("gitea = {{ source = \"{}/gitea\" }}", provider.origin);
        user.writes(
            "versions.tf",
            &format!("terraform {{\n  required_providers {{\n    {source}\n  }}\n}}\n"),
        )?;
        user.runs(&["init"])?;
        Ok(user)
    }

    pub fn writes(&self, file: &str, text: &str) -> Result<()> {
        files::write(&self.folder.join(file), text)
    }

    pub fn runs(&self, arguments: &[&str]) -> Result<String> {
        let mut cli = self.sandbox.command(&self.folder);
        process::read(
            cli.args(arguments).env("TF_CLI_ARGS", "-no-color").envs(self.gitea.variables()),
        )
    }

    /// Applies a saved plan, which must do `action` to these addresses and nothing to any other.
    /// The plan after it must be empty.
    pub fn applies(&self, action: &str, addresses: &[&str]) -> Result<()> {
        self.runs(&["plan", "-out=plan"])?;
        let mut planned =
            Plan(serde_json::from_str(&self.runs(&["show", "-json", "plan"])?)?).actions();
        planned.retain(|_, action| !matches!(action.as_str(), "no-op" | "read"));
        let expected =
            addresses.iter().map(|address| ((*address).to_owned(), action.to_owned())).collect();
        ensure!(planned == expected, "the plan is {planned:#?}, and should be {expected:#?}");
        self.runs(&["apply", "plan"])?;
        self.plans_no_change()
    }

    pub fn plans_no_change(&self) -> Result<()> {
        self.runs(&["plan", "-detailed-exitcode"]).map(drop)
    }

    pub fn output(&self, name: &str) -> Result<Value> {
        let state: Value =
            serde_json::from_slice(&fs::read(self.folder.join("terraform.tfstate"))?)?;
        Ok(state["outputs"][name]["value"].clone())
    }

    pub fn loses_the_state(&self) -> Result<()> {
        Ok(fs::remove_file(self.folder.join("terraform.tfstate"))?)
    }
}
