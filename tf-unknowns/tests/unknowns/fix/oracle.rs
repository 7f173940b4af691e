//! The judge of an edit: the original, applied in stages, and the fixed one, applied plainly, must
//! make the same objects.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use testbed::files;
use testbed::sandbox::Sandbox;

use super::{apply_in_stages, borrowed, fix};
use crate::paste::paste;
use crate::project::{Project, items, text};

const STATE: &str = "terraform.tfstate";
const LOCK: &str = ".terraform.lock.hcl";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub files: BTreeMap<String, String>,
    /// The options of `fix`.
    #[serde(default)]
    pub accept: String,
    /// For a remedy that the user has to finish: its kind, and the words to fill in.
    #[serde(default)]
    pub paste: Vec<String>,
    #[serde(default)]
    pub fill: BTreeMap<String, String>,
    /// Whether the remedy says to apply twice.
    #[serde(default)]
    pub applies_twice: bool,
    /// The options of the second apply.
    pub change: String,
    /// Texts that the fixed `main.tf` has.
    #[serde(default)]
    pub writes: Vec<String>,
    /// The outputs after the first apply, as JSON.
    pub outputs: Option<String>,
}

/// What a state holds, apart from instance keys, which an edit may change.
struct Objects {
    /// The sorted `input`s of each block's instances.
    inputs: BTreeMap<String, Vec<String>>,
    outputs: Value,
    ids: BTreeSet<String>,
}

impl Case {
    pub fn run(&self, sandbox: &Sandbox) -> Result<()> {
        let project = || Project::initialised(sandbox, &borrowed(&self.files));
        let (original, fresh, existing) = (project()?, project()?, project()?);
        apply_in_stages(&original, "")?;
        let first = Objects::of(&original)?;
        fs::copy(original.file(STATE), existing.file(STATE))?;
        apply_in_stages(&original, &self.change)?;
        let second = Objects::of(&original)?;
        if let Some(outputs) = &self.outputs {
            ensure!(first.outputs == outputs.parse::<Value>()?, "outputs are {}", first.outputs);
        }

        ensure!(self.write(&existing, &self.change)?, "nothing is edited in the existing state");
        let fixed = fs::read_to_string(existing.file("main.tf"))?;
        for expected in &self.writes {
            ensure!(fixed.contains(expected), "{expected:?} is not in\n{fixed}");
        }
        let objects = self.apply_plainly(&existing, &self.change)?;
        objects.match_with(&second).with_context(|| format!("from an existing state:\n{fixed}"))?;
        let lost = first.ids.intersection(&second.ids).filter(|id| !objects.ids.contains(*id));
        ensure!(lost.count() == 0, "objects are gone that the original keeps:\n{fixed}");

        // Some remedies are offered only where something exists.
        if !self.write(&fresh, "")? {
            fs::write(fresh.file("main.tf"), &fixed)?;
            if existing.file("modules").exists() {
                files::copy_tree(&existing.file("modules"), &fresh.file("modules"))?;
                fresh.cli(&["init"])?;
            }
        }
        self.apply_plainly(&fresh, "")?.match_with(&first).context("from nothing")?;
        self.apply_plainly(&fresh, &self.change)?.match_with(&second).context("after the change")
    }

    /// Whether anything was edited.
    fn write(&self, project: &Project, options: &str) -> Result<bool> {
        if !self.paste.is_empty() {
            let arguments = ["--json", "--"].into_iter().chain(options.split_whitespace());
            let answer = project.explain(&Vec::from_iter(arguments))?.json()?;
            let is_offered = answer.to_string().contains(&format!(r#""kind":"{}""#, self.paste[0]));
            if is_offered {
                paste(project, &answer, &self.paste, &self.fill, options)?;
            }
            return Ok(is_offered);
        }
        let provider = format!(".terraform/providers/{}", provider_address::of("value"));
        let installed = || (fs::read(project.file(LOCK)).ok(), project.file(&provider).exists());
        let before = installed();
        let run = fix(project, &format!("--write {} -- {options}", self.accept))?.with_code(0)?;
        ensure!(installed() == before, "a trial has installed a provider in the user's folder");
        if run.stderr.contains(" init` next") {
            project.cli(&["init"])?;
        }
        Ok(!run.stdout.is_empty())
    }

    fn apply_plainly(&self, project: &Project, options: &str) -> Result<Objects> {
        let arguments = ["apply", "-auto-approve"].into_iter().chain(options.split_whitespace());
        let arguments = Vec::from_iter(arguments);
        project.cli(&arguments)?;
        if self.applies_twice {
            project.cli(&arguments)?;
        }
        Objects::of(project)
    }
}

impl Objects {
    fn of(project: &Project) -> Result<Self> {
        let state: Value = serde_json::from_slice(&fs::read(project.file(STATE))?)?;
        let (mut inputs, mut ids) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
        // What a remedy adds, such as a `value_checked`, is no part of the result.
        let is_users =
            |it: &&Value| it["type"] == "terraform_data" && !text(&it["name"]).starts_with("uuid_");
        for resource in items(&state["resources"]).iter().filter(is_users) {
            let calls = text(&resource["module"]).split(['[', ']']).step_by(2);
            let block = format!("{}.{}", calls.collect::<String>(), text(&resource["name"]));
            for instance in items(&resource["instances"]) {
                let attributes = &instance["attributes"];
                inputs.entry(block.clone()).or_default().push(attributes["input"].to_string());
                ids.insert(text(&attributes["id"]).to_owned());
            }
        }
        inputs.values_mut().for_each(|values| values.sort());
        let outputs = state["outputs"].as_object().into_iter().flatten();
        let outputs =
            outputs.map(|(name, output)| (name.clone(), output["value"].clone())).collect();
        Ok(Self { inputs, outputs, ids })
    }

    fn match_with(&self, original: &Self) -> Result<()> {
        ensure!(self.inputs == original.inputs, "{:#?} is not {:#?}", self.inputs, original.inputs);
        ensure!(self.outputs == original.outputs, "{} is not {}", self.outputs, original.outputs);
        Ok(())
    }
}
