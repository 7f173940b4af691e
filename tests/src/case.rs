//! Cases as data. Each step plans, checks, applies, checks and plans again; a destroy ends the case.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use xtask::cli::Cli;
use xtask::repository;
use xtask::sandbox::Sandbox;

use crate::{Plan, Project};

type Named<T> = BTreeMap<String, T>;

/// The types that every plan updates, since a proposer is always unknown.
const RESTLESS: [&str; 4] =
    ["value_unknown_proposer.", "value_is_known.", "value_is_fully_known.", "value_os_path."];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub needs: Needs,
    /// The root module. See [`Project::configure`] for what is added to it.
    pub config: Option<String>,
    /// A folder of `examples/` to start from instead.
    pub example: Option<String>,
    pub steps: Vec<Step>,
}

/// The oldest versions that can run a case: `"1.8"`, or `"1.8 1.10"` for Terraform and OpenTofu.
#[derive(Clone, Default, Deserialize)]
pub struct Needs(pub String);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// A new root module.
    pub config: Option<String>,
    /// Files to write first. A `.tf` file is a module like the root.
    pub files: Named<String>,
    /// Local values, as expressions. They replace those of earlier steps.
    pub locals: Named<String>,
    pub env: Named<String>,
    /// State to start from: the stored attributes of each `type.name@schema_version`.
    pub state: Named<Value>,
    /// CLI commands to run first.
    pub before: Vec<String>,
    pub validate: bool,
    /// Arguments of the plan.
    pub args: Vec<String>,
    /// Files to write between plan and apply.
    pub meanwhile: Named<String>,
    /// Applies in another directory, which has only the plan file and these entries.
    pub apply_with_only: Option<Vec<String>>,

    /// Parts of the errors with which `validate`, the plan or the apply fails.
    pub validate_error: Vec<String>,
    pub error: Vec<String>,
    pub apply_error: Vec<String>,
    /// Parts of warnings that the plan gives. Any other warning fails the case.
    pub warnings: Vec<String>,
    /// Text that neither the printed plan nor an error shows.
    pub hides: Option<String>,
    pub actions: Named<String>,
    /// Outputs that are unknown at plan, or `*` for any. The others are the same after apply.
    pub unknown: Vec<String>,
    pub outputs: Named<Value>,
    /// Outputs that differ from, or equal, what they were before the step.
    pub changed: Vec<String>,
    pub kept: Vec<String>,
    /// What files hold after apply; null for one that is not there.
    pub leaves: Named<Option<String>>,
    /// The plan after the apply has changes, beyond those that a proposer causes.
    pub unsettled: bool,
    /// For `unsettled`, a proposer's changes count too.
    pub counts_proposer: bool,
}

impl Needs {
    /// What the CLI lacks, if anything.
    pub fn unmet_by(&self, cli: &Cli) -> Option<String> {
        let mut versions = self.0.split_whitespace();
        let (name, version) = if cli.is_opentofu {
            ("OpenTofu", versions.last()?)
        } else {
            ("Terraform", versions.next()?)
        };
        let (major, minor) = version.split_once('.').expect("a version is MAJOR.MINOR");
        let [major, minor] =
            [major, minor].map(|part| part.parse().expect("a version is made of numbers"));
        (cli.version < (major, minor)).then(|| format!("needs {name} {version}"))
    }
}

impl Case {
    /// The cases of a YAML file, by name.
    pub fn read(text: &str) -> Result<Named<Case>> {
        Ok(serde_saphyr::from_str_with_options(
            text,
            serde_saphyr::options! { strict_booleans: true },
        )?)
    }

    pub fn run(&self, sandbox: &Sandbox) -> Result<()> {
        ensure!(!self.steps.is_empty(), "the case has no steps");
        let mut project = Project::empty(sandbox)?;
        if let Some(example) = &self.example {
            repository::copy_tree(
                &crate::root().join("examples").join(example),
                &project.path(""),
            )?;
        }
        self.config.iter().try_for_each(|config| project.configure("main.tf", config))?;
        let mut outputs = Value::Null;
        for (number, step) in (1..).zip(&self.steps) {
            step.prepare(&mut project, number == 1)
                .and_then(|()| step.run(&mut project, &mut outputs))
                .with_context(|| format!("step {number}"))?;
        }
        // A configuration that cannot be planned cannot be destroyed either.
        if let Some(last) =
            self.steps.last().filter(|last| last.error.is_empty() && last.validate_error.is_empty())
        {
            project.attempt("destroy", &["-auto-approve"])?.passed(&last.warnings)?;
            let left = project.json(&["show", "-json"])?;
            ensure!(!left.to_string().contains(r#""mode":"managed""#), "destroy left {left}");
        }
        project.check_no_socket_is_left()
    }
}

impl Step {
    fn prepare(&self, project: &mut Project<'_>, is_first: bool) -> Result<()> {
        project.env.extend(self.env.clone());
        self.config.iter().try_for_each(|config| project.configure("main.tf", config))?;
        for (file, text) in &self.files {
            if file.ends_with(".tf") {
                project.configure(file, text)?
            } else {
                project.write(file, text)?
            }
        }
        if !self.locals.is_empty() {
            let locals =
                self.locals.iter().map(|(name, expression)| format!("  {name} = {expression}\n"));
            project
                .write("locals.tf", &format!("locals {{\n{}}}\n", locals.collect::<String>()))?;
        }
        if !self.state.is_empty() {
            project.write("terraform.tfstate", &state_file(&self.state)?.to_string())?;
        }
        if is_first || self.config.is_some() {
            project.run(&["init"])?;
        }
        self.before
            .iter()
            .try_for_each(|command| project.run(&command.split(' ').collect::<Vec<_>>()).map(drop))
    }

    fn run(&self, project: &mut Project<'_>, outputs: &mut Value) -> Result<()> {
        if !self.validate_error.is_empty() {
            return self.check_failure(&project.attempt("validate", &[])?, &self.validate_error);
        }
        if self.validate {
            project.attempt("validate", &[])?.passed(&self.warnings)?;
        }
        let arguments: Vec<_> =
            self.args.iter().map(String::as_str).chain(["-out=tfplan"]).collect();
        let planned = project.attempt("plan", &arguments)?;
        if !self.error.is_empty() {
            return self.check_failure(&planned, &self.error);
        }
        planned.passed(&self.warnings)?.said("warning", &self.warnings)?;
        let plan = project.show("tfplan")?;
        self.check_plan(project, &plan)?;

        self.meanwhile.iter().try_for_each(|(file, text)| project.write(file, text))?;
        if let Some(entries) = &self.apply_with_only {
            *project = project.elsewhere(&[&entries[..], &["tfplan".to_owned()]].concat())?;
        }
        let applied = project.attempt("apply", &["tfplan"])?;
        if !self.apply_error.is_empty() {
            return self.check_failure(&applied, &self.apply_error);
        }
        applied.passed(&self.warnings)?;
        let before = std::mem::replace(outputs, project.outputs()?);
        self.check_outputs(&plan.outputs(), &before, outputs)?;
        for (file, expected) in &self.leaves {
            let found = fs::read_to_string(project.path(file)).ok();
            ensure!(found == *expected, "{file} holds {found:?}, not {expected:?}");
        }
        self.check_next_plan(project)
    }

    fn check_failure(&self, outcome: &crate::Outcome, parts: &[String]) -> Result<()> {
        outcome.failed_with(parts)?;
        let errors = outcome.diagnostics("error").join("\n");
        ensure!(
            self.hides.as_ref().is_none_or(|secret| !errors.contains(secret)),
            "an error shows the secret: {errors}"
        );
        Ok(())
    }

    fn check_plan(&self, project: &Project<'_>, plan: &Plan) -> Result<()> {
        for (address, expected) in &self.actions {
            let action = plan.action(address);
            ensure!(action == *expected, "the plan for {address} is {action}, not {expected}");
        }
        if let Some(secret) = &self.hides {
            let printed = project.run(&["show", "-no-color", "tfplan"])?;
            ensure!(!printed.contains(secret), "the plan shows the secret:\n{printed}");
        }
        Ok(())
    }

    fn check_outputs(&self, planned: &Value, before: &Value, after: &Value) -> Result<()> {
        for (name, at_plan) in planned.as_object().into_iter().flatten() {
            let is_unknown = at_plan == "(unknown)";
            let is_expected = self.unknown == ["*"] || self.unknown.contains(name) == is_unknown;
            ensure!(is_expected, "output {name} is {at_plan} at plan");
            ensure!(
                is_unknown || *at_plan == after[name],
                "output {name} went from {at_plan} to {}",
                after[name]
            );
        }
        for (name, expected) in &self.outputs {
            // A reference page gives every value as text.
            let spelled = expected
                .as_str()
                .filter(|_| !after[name].is_string())
                .and_then(|text| serde_json::from_str(text).ok());
            ensure!(
                after[name] == *spelled.as_ref().unwrap_or(expected),
                "output {name} is {}, not {expected}",
                after[name]
            );
        }
        for name in self.changed.iter().chain(&self.kept) {
            let is_right =
                !after[name].is_null() && (before[name] == after[name]) == self.kept.contains(name);
            ensure!(is_right, "output {name} was {} and is {}", before[name], after[name]);
        }
        Ok(())
    }

    fn check_next_plan(&self, project: &Project<'_>) -> Result<()> {
        let mut changes = project.attempt("plan", &[])?.passed(&self.warnings)?.changes();
        if !self.counts_proposer && changes.iter().any(|change| change.contains(RESTLESS[0])) {
            let is_restless = |change: &String| {
                change.starts_with("update ") && RESTLESS.iter().any(|name| change.contains(name))
            };
            changes.retain(|change| !is_restless(change) && !change.contains(" output."));
        }
        ensure!(
            changes.is_empty() != self.unsettled,
            "the next plan has these changes: {changes:?}"
        );
        Ok(())
    }
}

fn state_file(instances: &Named<Value>) -> Result<Value> {
    let mut resources = Vec::new();
    for (address, attributes) in instances {
        let [type_name, name, version] = address.split(['.', '@']).collect::<Vec<_>>()[..] else {
            anyhow::bail!("{address} is not type.name@version");
        };
        let provider = type_name.split('_').next().unwrap_or_default();
        resources.push(json!({
            "mode": "managed",
            "type": type_name,
            "name": name,
            "provider": format!("provider[\"terraform.local/local/{provider}\"]"),
            "instances": [{ "schema_version": version.parse::<u32>()?, "attributes": attributes }],
        }));
    }
    Ok(
        json!({ "version": 4, "terraform_version": "1.3.0", "serial": 1, "lineage": "test", "resources": resources }),
    )
}
