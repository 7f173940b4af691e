//! Someone who runs a CLI against the mock.

use std::ops::Deref;

use acceptance::{Outcome, Project};
use anyhow::Result;
use serde_json::Value;
use testbed::sandbox::Sandbox;

use super::mock::Mock;

pub const TOKEN: &str = "token-from-the-environment";

pub struct User<'a> {
    project: Project<'a>,
    pub api: Mock,
}

impl<'a> User<'a> {
    pub fn with(sandbox: &'a Sandbox, config: &str) -> Result<Self> {
        Self::of(Mock::start()?, sandbox, config)
    }

    pub fn of(api: Mock, sandbox: &'a Sandbox, config: &str) -> Result<Self> {
        let mut user = Self { project: Project::with(sandbox, config)?, api };
        user.set("MOCK_URL", &user.api.url.clone());
        user.set("MOCK_TOKEN", TOKEN);
        user.set("NO_PROXY", "127.0.0.1");
        Ok(user)
    }

    pub fn with_note(sandbox: &'a Sandbox, arguments: &str) -> Result<Self> {
        Self::with(sandbox, &note(arguments))
    }

    pub fn set(&mut self, variable: &str, value: &str) {
        self.project.env.insert(variable.to_owned(), value.to_owned());
    }

    pub fn tries_to_apply(&self) -> Result<Outcome> {
        self.attempt("apply", &["-auto-approve"])
    }

    pub fn applies(&self) -> Result<()> {
        self.tries_to_apply()?.passed(&[]).map(drop)
    }

    pub fn applies_note(&self, arguments: &str) -> Result<()> {
        self.configure("main.tf", &note(arguments))?;
        self.applies()
    }

    pub fn plans_no_change(&self) -> Result<()> {
        self.run(&["plan", "-detailed-exitcode"]).map(drop)
    }

    /// The first instance in the state, or null.
    pub fn instance(&self) -> Result<Value> {
        Ok(self.state()?["resources"][0]["instances"][0].clone())
    }

    pub fn stored(&self) -> Result<Value> {
        Ok(self.instance()?["attributes"].take())
    }
}

impl<'a> Deref for User<'a> {
    type Target = Project<'a>;

    fn deref(&self) -> &Project<'a> {
        &self.project
    }
}

pub fn note(arguments: &str) -> String {
    format!("resource \"mock_note\" \"n\" {{\n{}\n}}", arguments.replace("; ", "\n"))
}
