//! Examples, and the runs that they describe.

use std::collections::BTreeMap;

use super::Lowering;
use crate::grammar::Key;
use crate::grammar::page::{example, run, step};
use crate::model::{CliVersion, Ending, Example, Run, Step, required_providers_from};
use crate::node::Node;

/// Text that shows a configuration to use a feature, and the first version at which both CLIs
/// have that feature.
const FEATURES: [(&str, CliVersion); 2] = [
    ("provider::", CliVersion { major: 1, minor: 8 }),
    ("ephemeral \"", CliVersion { major: 1, minor: 11 }),
];

/// The first version of Terraform that has actions and queries.
const TERRAFORM_ONLY: CliVersion = CliVersion { major: 1, minor: 14 };

/// The keys that only a run which applies can check.
const AFTER_APPLY: [Key; 5] = [run::OUTPUTS, run::SETTLES, run::INVOKE, run::QUERY, run::PRINTS];

impl Lowering<'_> {
    pub(super) fn example(&mut self, node: &Node) -> Option<Example> {
        let mut steps = Vec::new();
        for step in node.items_of(example::STEPS) {
            steps.extend(self.step(step));
        }
        let mut example = Example {
            title: self.one_line(node, example::TITLE),
            first_run: self.run(node),
            steps,
            min_cli: node.get(example::MIN_CLI).and_then(|version| self.cli_version(version)),
            needs_terraform: false,
            cannot_run: self.reason_not_to_run(node),
            unique_names: self.unique_names(node),
            config: self.config(node, example::CONFIG)?,
        };
        for (sign, version) in FEATURES {
            let mut later_configs = example.steps.iter().filter_map(|step| step.config.as_ref());
            if example.config.contains(sign) || later_configs.any(|config| config.contains(sign)) {
                example.min_cli = example.min_cli.max(Some(version));
            }
        }
        if has_action_or_query(&example) {
            example.needs_terraform = true;
            example.min_cli = example.min_cli.max(Some(TERRAFORM_ONLY));
        }
        Some(example)
    }

    fn unique_names(&mut self, example: &Node) -> Vec<String> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let mut names = Vec::new();
        for written in example.items_of(example::UNIQUE_NAMES) {
            let Some(name) = written.text() else { continue };
            if name.is_empty() || !name.chars().all(is_plain) {
                self.report(
                    &written.at,
                    "a unique name is one word; use letters, digits, `-` and `_`",
                );
            } else if name == self.provider {
                self.report(
                    &written.at,
                    "this is the provider's own name; name the object otherwise",
                );
            }
            names.push(name.to_owned());
        }
        names
    }

    fn step(&mut self, node: &Node) -> Option<Step> {
        Some(Step {
            config: self.config(node, step::CONFIG),
            run: self.run(node),
            description: self.prose(node, step::DESCRIPTION)?,
        })
    }

    fn config(&self, node: &Node, key: Key) -> Option<String> {
        let config = node.text_of(key)?.trim();
        Some(format!("{}\n{config}\n", required_providers_from(self.origin, self.provider)))
    }

    fn run(&mut self, node: &Node) -> Run {
        Run {
            variables: node.text_of(run::VARIABLES).map(str::to_owned),
            warning: self.part_of_message(node, run::WARNING),
            invoke: node.get(run::INVOKE).and_then(|address| self.action_address(address)),
            query: node.text_of(run::QUERY).map(str::to_owned),
            prints: node
                .items_of(run::PRINTS)
                .iter()
                .filter_map(|text| self.printed(text))
                .collect(),
            ending: self.ending(node),
        }
    }

    fn action_address(&mut self, node: &Node) -> Option<String> {
        let address = node.text()?;
        if !address.contains("action.") || address.contains(char::is_whitespace) {
            return self.refuse(&node.at, "expected an address; write it like `action.TYPE.NAME`");
        }
        Some(address.to_owned())
    }

    fn printed(&mut self, node: &Node) -> Option<String> {
        match node.text()?.trim() {
            "" => self.refuse(&node.at, "any output holds empty text; give a few words of it"),
            text => Some(text.to_owned()),
        }
    }

    fn ending(&mut self, node: &Node) -> Ending {
        if let Some(error) = self.part_of_message(node, run::ERROR) {
            self.refuse_beside(node, run::ERROR, &[run::APPLY_ERROR]);
            self.refuse_beside(node, run::ERROR, &AFTER_APPLY);
            return Ending::PlanFails(error);
        }
        if let Some(error) = self.part_of_message(node, run::APPLY_ERROR) {
            self.refuse_beside(node, run::APPLY_ERROR, &AFTER_APPLY);
            return Ending::ApplyFails(error);
        }
        let mut outputs = BTreeMap::new();
        for output in node.entries_of(run::OUTPUTS) {
            if let Some(value) = output.value.text() {
                outputs.insert(output.key.clone(), value.to_owned());
            }
        }
        Ending::Applies { outputs, settles: node.flag_of(run::SETTLES).unwrap_or(true) }
    }

    fn refuse_beside(&mut self, node: &Node, failure: Key, unchecked: &[Key]) {
        for &key in unchecked {
            if let Some(entry) = node.sound_entry(key) {
                let message = format!(
                    "`{key}` would not be checked, since the run ends with its `{failure}`; \
                     move it to a step of its own"
                );
                self.report(&entry.at, message);
            }
        }
    }

    /// The expected part of a message, which may not be empty. Empty text would be a part of any
    /// message.
    fn part_of_message(&mut self, node: &Node, key: Key) -> Option<String> {
        let written = node.get(key)?;
        let text = written.text()?.trim();
        if text.is_empty() || written.as_flag().is_some() {
            return self.refuse(&written.at, format!("`{key}` takes a few words of the message"));
        }
        Some(text.to_owned())
    }

    fn reason_not_to_run(&mut self, node: &Node) -> Option<String> {
        let written = node.get(example::CANNOT_RUN)?;
        if written.as_flag().is_some() {
            let message = format!("`{}` takes text; say what it needs", example::CANNOT_RUN);
            return self.refuse(&written.at, message);
        }
        self.one_line(node, example::CANNOT_RUN)
    }

    fn cli_version(&mut self, node: &Node) -> Option<CliVersion> {
        if let Some((major, minor)) = node.text()?.split_once('.')
            && let (Ok(major), Ok(minor)) = (major.parse(), minor.parse())
        {
            return Some(CliVersion { major, minor });
        }
        self.refuse(&node.at, "expected a version; write it like `1.11`")
    }
}

fn has_action_or_query(example: &Example) -> bool {
    let has_action = |config: &String| config.lines().any(|line| line.starts_with("action \""));
    let in_step = |step: &Step| step.config.iter().any(has_action) || step.run.query.is_some();
    has_action(&example.config)
        || example.first_run.query.is_some()
        || example.steps.iter().any(in_step)
}
