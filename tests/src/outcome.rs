//! How a CLI command ended, from its `-json` output.

use std::fmt;
use std::process::Output;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub struct Outcome {
    verb: String,
    succeeded: bool,
    events: Vec<Value>,
    printed: String,
}

#[derive(Clone, Copy)]
pub enum Severity {
    Error,
    Warning,
}

pub struct Diagnostic {
    /// The summary, the detail and the source line that it points at, with ` | ` between them.
    pub text: String,
    /// The file of that line, from the working directory.
    pub file: Option<String>,
}

/// Something that a plan would change.
#[derive(Debug)]
pub enum Change {
    Resource { action: String, address: String, type_name: String },
    Output { name: String },
}

impl Outcome {
    pub(crate) fn new(verb: &str, output: &Output) -> Self {
        let events = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let printed = [output.stdout.as_slice(), &output.stderr].concat();
        Self {
            verb: verb.to_owned(),
            succeeded: output.status.success(),
            events: events.map_while(Result::ok).collect(),
            printed: String::from_utf8_lossy(&printed).into_owned(),
        }
    }

    /// Fails on an error, and on a warning that contains none of `allowed`.
    pub fn passed(self, allowed: &[String]) -> Result<Self> {
        self.passed_allowing(|warning| warning.has_one_of(allowed))
    }

    pub fn passed_allowing(self, is_allowed: impl Fn(&Diagnostic) -> bool) -> Result<Self> {
        ensure!(self.succeeded, "{} failed:\n{}", self.verb, self.report());
        self.check_warnings(is_allowed)?;
        Ok(self)
    }

    /// Fails unless each of these is in a warning, and each warning has one of these.
    pub fn warned_exactly(&self, parts: &[String]) -> Result<()> {
        self.check_warnings(|warning| warning.has_one_of(parts))?;
        self.said(Severity::Warning, parts)
    }

    /// Fails unless the command did, with each of these in its errors.
    pub fn failed_with(&self, parts: &[impl AsRef<str>]) -> Result<()> {
        ensure!(!self.succeeded, "{} succeeded", self.verb);
        self.said(Severity::Error, parts)
    }

    pub fn said(&self, severity: Severity, parts: &[impl AsRef<str>]) -> Result<()> {
        let diagnostics = self.diagnostics(severity);
        for part in parts.iter().map(AsRef::as_ref) {
            ensure!(
                diagnostics.iter().any(|diagnostic| diagnostic.text.contains(part)),
                "{} gave no {severity} with {part:?}:\n{}",
                self.verb,
                self.report()
            );
        }
        Ok(())
    }

    /// Fails if an error or a warning holds one of these.
    pub fn never_said(&self, secrets: &[String]) -> Result<()> {
        let said = self.errors_and_warnings();
        for secret in secrets {
            ensure!(!said.contains(secret), "{} shows {secret:?}:\n{said}", self.verb);
        }
        Ok(())
    }

    /// Whether a string in any event holds the text.
    pub fn has_printed(&self, text: &str) -> bool {
        let quoted = Value::from(text).to_string();
        let escaped = &quoted[1..quoted.len() - 1];
        self.events.iter().any(|event| event.to_string().contains(escaped))
    }

    pub fn printed_all(&self, texts: &[String]) -> Result<()> {
        for text in texts {
            ensure!(
                self.has_printed(text),
                "{} did not print {text:?}:\n{}",
                self.verb,
                self.printed
            );
        }
        Ok(())
    }

    pub fn diagnostics(&self, severity: Severity) -> Vec<Diagnostic> {
        let mut all = Vec::new();
        for event in &self.events {
            // `validate` prints one list, and the other commands an event for each.
            match event["diagnostics"].as_array() {
                Some(listed) => all.extend(listed),
                None => all.push(&event["diagnostic"]),
            }
        }
        all.retain(|diagnostic| diagnostic["severity"] == severity.to_string());
        all.into_iter().map(Diagnostic::from_json).collect()
    }

    /// What a plan would change.
    pub fn changes(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for event in self.events_of("planned_change") {
            let change = &event["change"];
            // OpenTofu lists the opening of an ephemeral resource, which changes nothing.
            if change["action"] != "noop" && change["action"] != "open" {
                changes.push(Change::Resource {
                    action: text(&change["action"]),
                    address: text(&change["resource"]["addr"]),
                    type_name: text(&change["resource"]["resource_type"]),
                });
            }
        }
        for event in self.events_of("outputs") {
            for (name, output) in event["outputs"].as_object().into_iter().flatten() {
                if output["action"] != "noop" {
                    changes.push(Change::Output { name: name.clone() });
                }
            }
        }
        changes
    }

    /// Fails unless an apply ended one operation before it began the other. Each is an action and
    /// an address, such as `delete value_stash.x`.
    pub fn ran_in_order(&self, earlier: &str, later: &str) -> Result<()> {
        let ended = self.position_of("apply_complete", earlier)?;
        let began = self.position_of("apply_start", later)?;
        ensure!(ended < began, "`{later}` began before `{earlier}` ended");
        Ok(())
    }

    /// How many `run` blocks of `terraform test` passed.
    pub fn passed_runs(&self) -> u64 {
        let summaries = self.events_of("test_summary");
        summaries.filter_map(|event| event["test_summary"]["passed"].as_u64()).sum()
    }

    fn check_warnings(&self, is_allowed: impl Fn(&Diagnostic) -> bool) -> Result<()> {
        for warning in self.diagnostics(Severity::Warning) {
            ensure!(is_allowed(&warning), "{} gave a warning:\n{}", self.verb, warning.text);
        }
        Ok(())
    }

    fn position_of(&self, event_type: &str, operation: &str) -> Result<usize> {
        let is_wanted =
            |event: &Value| event["type"] == event_type && operation_of(event) == operation;
        self.events.iter().position(is_wanted).with_context(|| {
            let operations: Vec<_> = self.events_of(event_type).map(operation_of).collect();
            format!("the apply has no `{operation}`, only {operations:?}")
        })
    }

    fn events_of(&self, event_type: &str) -> impl Iterator<Item = &Value> {
        self.events.iter().filter(move |event| event["type"] == event_type)
    }

    fn errors_and_warnings(&self) -> String {
        let mut all = self.diagnostics(Severity::Error);
        all.extend(self.diagnostics(Severity::Warning));
        all.into_iter().map(|diagnostic| diagnostic.text + "\n").collect()
    }

    fn report(&self) -> String {
        let said = self.errors_and_warnings();
        if said.is_empty() { self.printed.clone() } else { said }
    }
}

impl Diagnostic {
    fn has_one_of(&self, parts: &[String]) -> bool {
        parts.iter().any(|part| self.text.contains(part))
    }

    fn from_json(json: &Value) -> Self {
        let parts = [&json["summary"], &json["detail"], &json["snippet"]["code"]];
        Self {
            text: parts.map(text).join(" | "),
            file: json["range"]["filename"].as_str().map(str::to_owned),
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Resource { action, address, .. } => write!(f, "{action} {address}"),
            Self::Output { name } => write!(f, "output.{name}"),
        }
    }
}

fn operation_of(event: &Value) -> String {
    let hook = &event["hook"];
    format!("{} {}", text(&hook["action"]), text(&hook["resource"]["addr"]))
}

fn text(json: &Value) -> String {
    json.as_str().unwrap_or_default().trim().to_owned()
}
