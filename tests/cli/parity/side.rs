//! A working directory that uses one of the two binaries.

use std::fs;
use std::path::PathBuf;

use acceptance::{Project, root};
use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};
use testbed::conda;
use testbed::plugin::Plugin;
use testbed::sandbox::Sandbox;

use super::case::{Named, Step, Stored};
use super::facts::{Facts, Leeway};
use super::tables;

const STATE_FILE: &str = "terraform.tfstate";
const UNKNOWN_FILE: &str = "unknown.tf";

/// Go programs that collect garbage less often get through these many small runs sooner.
const GO_GC: (&str, &str) = ("GOGC", "800");

#[derive(Clone, Copy)]
pub enum Maker {
    HashiCorp,
    Us,
}

pub struct Side<'a> {
    project: Project<'a>,
    provider: &'a str,
    maker: Maker,
    _running: Plugin,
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
              }}
            }}
            "#
        )
    }

    fn binary(self, provider: &str) -> Result<PathBuf> {
        match (self, provider) {
            (Self::Us, _) => Ok(acceptance::binary(provider).path.clone()),
            (Self::HashiCorp, "null") => conda::GO_NULL.provider_binary(root()),
            (Self::HashiCorp, "random") => conda::GO_RANDOM.provider_binary(root()),
            (Self::HashiCorp, "time") => conda::GO_TIME.provider_binary(root()),
            (Self::HashiCorp, _) => bail!("there is no {provider} to compare with"),
        }
    }

    fn protocol_version(self) -> u32 {
        match self {
            Self::HashiCorp => 5,
            Self::Us => 6,
        }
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
    if let Some(items) = schema.as_array() {
        return items.iter().map(without_prose).collect();
    }
    let Some(entries) = schema.as_object() else { return schema.clone() };
    let is_prose = |key: &str| {
        key.starts_with("description") || ["deprecation_message", "summary"].contains(&key)
    };
    let kept = entries.iter().filter(|(key, _)| !is_prose(key));
    kept.map(|(key, entry)| (key, without_prose(entry))).collect()
}

impl<'a> Side<'a> {
    /// One process of the provider serves every command. Left to itself, the CLI would spend most
    /// of a case's time on hashing the binary and starting it again.
    pub fn new(sandbox: &'a Sandbox, provider: &'a str, maker: Maker) -> Result<Self> {
        let mut command = Plugin::command(&maker.binary(provider)?, &[], sandbox.path());
        command.env_remove("PLUGIN_CLIENT_CERT").env("TF_LOG_SDK", "off").env(GO_GC.0, GO_GC.1);
        // hashicorp/time gives a timestamp with the machine's offset that zone's daylight saving.
        command.env("TZ", "UTC");
        let running = Plugin::start(&mut command)?;
        let reattach = json!({ maker.source(provider): {
            "Protocol": "grpc",
            "ProtocolVersion": maker.protocol_version(),
            "Pid": running.process.0.id(),
            "Test": true,
            "Addr": { "Network": "unix", "String": running.address },
        }});

        let mut project = Project::empty(sandbox)?;
        project.env.insert("TF_REATTACH_PROVIDERS".into(), reattach.to_string());
        project.env.insert(GO_GC.0.into(), GO_GC.1.into());
        project.write("versions.tf", &maker.required_providers(provider))?;
        Ok(Self { project, provider, maker, _running: running })
    }

    pub fn run(&self, step: &Step, leeway: &Leeway) -> Result<Facts> {
        let configuration = tables::configuration(step);
        if configuration.is_empty() {
            self.make_everything_known()?;
        } else {
            self.project.write("step.tf", &configuration)?;
            self.project.write(UNKNOWN_FILE, "locals { unknown = timestamp() }")?;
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

    /// `None` unless an apply has stored a resource. The state that a step gives has no serial.
    pub fn written_state(&self) -> Result<Option<Value>> {
        let state = self.state()?;
        let is_written = state["serial"].is_number() && state["resources"][0].is_object();
        Ok(is_written.then_some(state))
    }

    /// The state file, or null before there is one.
    fn state(&self) -> Result<Value> {
        let file = self.project.path(STATE_FILE);
        if !file.exists() {
            return Ok(Value::Null);
        }
        Ok(serde_json::from_slice(&fs::read(file)?)?)
    }

    /// Fails unless the other side's state plans "No changes" here.
    pub fn check_opens(&self, state: &Value) -> Result<()> {
        self.take_over(state)?;
        self.make_everything_known()?;
        self.project.run(&["plan", "-no-color", "-detailed-exitcode"])?;
        Ok(())
    }

    /// What the provider reads of each resource in either side's state.
    pub fn read(&self, state: &Value) -> Result<Named<Value>> {
        self.take_over(state)?;
        self.project.run(&["plan", "-no-color", "-out=plan"])?;
        let plan = self.project.show("plan")?.0;
        let changes = plan["resource_changes"].as_array().into_iter().flatten();
        Ok(changes
            .map(|own| (own["address"].to_string(), own["change"]["before"].clone()))
            .collect())
    }

    fn take_over(&self, state: &Value) -> Result<()> {
        let other = match self.maker {
            Maker::HashiCorp => Maker::Us,
            Maker::Us => Maker::HashiCorp,
        };
        let state = state
            .to_string()
            .replace(&other.source(self.provider), &self.maker.source(self.provider));
        self.project.write(STATE_FILE, &state)
    }

    fn make_everything_known(&self) -> Result<()> {
        self.project.write(UNKNOWN_FILE, r#"locals { unknown = "known" }"#)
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
