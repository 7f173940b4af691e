//! A working directory that uses one of the two binaries.

use std::fs;

use acceptance::Project;
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use testbed::sandbox::Sandbox;

use super::case::{Named, Step, Stored};
use super::facts::{Facts, Leeway};
use super::tables;

const STATE_FILE: &str = "terraform.tfstate";

#[derive(Clone, Copy)]
pub enum Maker {
    HashiCorp,
    Us,
}

pub struct Side<'a> {
    project: Project<'a>,
    provider: &'a str,
    maker: Maker,
}

impl Maker {
    pub fn source(self, provider: &str) -> String {
        match self {
            Self::HashiCorp => format!("registry.terraform.io/hashicorp/{provider}"),
            Self::Us => format!("terraform.local/local/{provider}"),
        }
    }

    pub fn required_providers(self, provider: &str) -> String {
        let source = self.source(provider);
        format!(
            r#"terraform {{
              required_providers {{
                {provider} = {{ source = "{source}" }}
                value = {{ source = "terraform.local/local/value" }}
              }}
            }}
            "#
        )
    }
}

/// The output of `providers schema -json`, without its prose.
pub fn schema(sandbox: &Sandbox, provider: &str, maker: Maker) -> Result<Value> {
    let schemas =
        Side::new(sandbox, provider, maker)?.project.json(&["providers", "schema", "-json"])?;
    let schema = without_prose(&schemas["provider_schemas"][maker.source(provider)]);
    ensure!(schema["resource_schemas"].to_string().contains(r#""computed":true"#), "{schemas}");
    Ok(schema)
}

fn without_prose(schema: &Value) -> Value {
    let Some(entries) = schema.as_object() else { return schema.clone() };
    let is_prose = |key: &str| key.starts_with("description") || key == "deprecation_message";
    let kept = entries.iter().filter(|(key, _)| !is_prose(key));
    kept.map(|(key, entry)| (key, without_prose(entry))).collect()
}

impl<'a> Side<'a> {
    pub fn new(sandbox: &'a Sandbox, provider: &'a str, maker: Maker) -> Result<Self> {
        let project = Project::with(sandbox, &maker.required_providers(provider))?;
        Ok(Self { project, provider, maker })
    }

    pub fn run(&self, step: &Step, number: usize, leeway: &Leeway) -> Result<Facts> {
        let configuration = tables::configuration(step, number);
        if !configuration.is_empty() {
            self.project.write("step.tf", &configuration)?;
        }
        if !step.state.is_empty() {
            self.project.write(STATE_FILE, &self.state_of(&step.state).to_string())?;
        }
        let before = self.state()?;

        let mut facts = Facts::default();
        for command in &step.commands {
            let words: Vec<_> = command.split(' ').collect();
            facts.note(command, self.project.command(&words).output()?.status.success());
        }
        facts.note_plan_diagnostics(
            &self.diagnostics(&["plan", "-json", "-out=plan"], &step.args)?,
        )?;
        if !facts.has_failure() {
            facts.note_plan(&self.project.json(&["show", "-json", "plan"])?, leeway);
            facts.note_apply_diagnostics(&self.diagnostics(&["apply", "-json", "plan"], &[])?)?;
            facts.note_state(&before, &self.state()?, step.exact, leeway);
        }
        Ok(facts)
    }

    /// The state file, or null before there is one.
    pub fn state(&self) -> Result<Value> {
        let file = self.project.path(STATE_FILE);
        if !file.exists() {
            return Ok(Value::Null);
        }
        Ok(serde_json::from_slice(&fs::read(file)?)?)
    }

    /// Fails unless the other side's state plans "No changes" here.
    pub fn check_opens(&self, state: &Value) -> Result<()> {
        let other = match self.maker {
            Maker::HashiCorp => Maker::Us,
            Maker::Us => Maker::HashiCorp,
        };
        let state = state
            .to_string()
            .replace(&other.source(self.provider), &self.maker.source(self.provider));
        self.project.write(STATE_FILE, &state)?;
        self.project.run(&["plan", "-no-color", "-detailed-exitcode"])?;
        Ok(())
    }

    fn diagnostics(&self, command: &[&str], more: &[String]) -> Result<Vec<Value>> {
        let output = self.project.command(command).args(more).output()?;
        let mut diagnostics = Vec::new();
        for event in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
            diagnostics.extend(event?.get("diagnostic").cloned());
        }
        let has_error = diagnostics.iter().any(|diagnostic| diagnostic["severity"] == "error");
        ensure!(
            output.status.success() != has_error,
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(diagnostics)
    }

    fn state_of(&self, stored: &Named<Stored>) -> Value {
        let mut resources = Vec::new();
        for (address, Stored { version, attributes }) in stored {
            let (type_name, name) = address.split_once('.').expect("an address is TYPE.NAME");
            resources.push(json!({
                "mode": "managed",
                "type": type_name,
                "name": name,
                "provider": format!("provider[\"{}\"]", self.maker.source(self.provider)),
                "instances": [{ "schema_version": version, "attributes": attributes }],
            }));
        }
        json!({ "version": 4, "terraform_version": "1.3.0", "lineage": "test", "resources": resources })
    }
}
