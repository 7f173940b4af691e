//! Checks of a configuration against its descriptors. Messages quote the schema, never a value.
//!
//! A check waits while its value is unknown. The CLI validates again before each plan, at apply
//! too.

use schema_core::{Presence, Subject};

use super::presence::{Level, presence};
use crate::diagnostic::Diagnostic;
use crate::schema::nested::objects;
use crate::schema::{Attribute, Mode, Schema};
use crate::value::{Path, Type, Value};

const INVALID_COMBINATION: &str = "Invalid combination of arguments";

/// Whether the CLI keeps write-only values out of its plan and state.
#[derive(Clone, Copy, PartialEq)]
pub enum WriteOnly {
    Supported,
    Unsupported,
}

pub fn validate(schema: &Schema, config: &Value, write_only: WriteOnly) -> Vec<Diagnostic> {
    let mut validator = Validator { write_only, found: Vec::new() };
    if let Some(advice) = schema.deprecated {
        validator.found.push(Diagnostic::warning(format!("{} is deprecated", schema.name), advice));
    }
    if let Some(object) = config.as_object() {
        validator.level(&Level { body: &schema.body, object, outer: None }, &Path::default());
    }
    validator.found
}

struct Validator {
    write_only: WriteOnly,
    found: Vec<Diagnostic>,
}

impl Validator {
    fn level(&mut self, level: &Level<'_>, path: &Path) {
        let Level { body, object, .. } = level;
        let presence_of = |reference: &str| level.presence_of(reference);
        for attribute in &body.attributes {
            let value = &object[attribute.name];
            let path = path.attribute(attribute.name);
            let subject =
                Subject { value, presence: presence(attribute, value), presence_of: &presence_of };
            self.attribute(attribute, subject, &path);

            let Some(inner) = attribute.body() else { continue };
            for (step, object) in objects(value) {
                let path = step.map_or_else(|| path.clone(), |step| path.join(step));
                self.level(&Level { body: inner, object, outer: Some(level) }, &path);
            }
        }
        for group in &body.groups {
            if group.is_broken(&presence_of) {
                self.error(INVALID_COMBINATION, group.describe(), path);
            }
        }
    }

    fn attribute(&mut self, attribute: &Attribute, subject: Subject<'_>, path: &Path) {
        let name = format!("`{}`", attribute.name);
        let is_set = subject.presence == Presence::Set;
        // A dynamic attribute takes any value, and null is one.
        if attribute.mode == Mode::Required
            && subject.presence == Presence::Unset
            && attribute.ty() != Type::Dynamic
        {
            let detail = format!("{name} is required, and must not be null.");
            self.error("Missing required argument", detail, path);
        }
        if attribute.mode == Mode::Computed && !subject.value.is_null() {
            let detail = format!("{name} is filled in by the provider and cannot be set.");
            self.error("Read-only attribute", detail, path);
        }
        if attribute.write_only && is_set && self.write_only == WriteOnly::Unsupported {
            let detail = format!("{name} needs Terraform or OpenTofu 1.11 or later.");
            self.error("Write-only argument", detail, path);
        }
        if attribute.body().is_none() && subject.value.contains(&is_infinite) {
            let detail = format!(
                "{name} holds infinity, which state cannot store; look for a division by zero."
            );
            self.error("Infinite number", detail, path);
        }
        for constraint in &attribute.constraints {
            if constraint.is_broken_by(subject) {
                let summary =
                    if constraint.is_relation() { INVALID_COMBINATION } else { "Invalid value" };
                self.error(summary, constraint.describe(&name, str::to_owned), path);
            }
        }
        if is_set && let Some(advice) = attribute.deprecated {
            let warning = Diagnostic::warning(format!("{name} is deprecated"), advice);
            self.found.push(warning.at(path.clone()));
        }
    }

    fn error(&mut self, summary: &str, detail: String, path: &Path) {
        self.found.push(Diagnostic::error(summary, detail).at(path.clone()));
    }
}

fn is_infinite(value: &Value) -> bool {
    matches!(value, Value::Number(number) if !number.is_finite())
}
