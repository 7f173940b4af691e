//! Checks of a configuration against its descriptors.
//!
//! A check waits while its value is unknown. The CLI validates again before each plan, at apply too.

use super::constraints;
use super::nested::objects;
use crate::diagnostic::Diagnostic;
use crate::schema::{Attribute, Body, Constraint, Mode, Nesting, Schema, Shape};
use crate::value::{Object, Path, Type, Value};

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
    if let Some(config) = config.as_object() {
        validator.body(&schema.body, config, &Path::default());
    }
    validator.found
}

struct Validator {
    write_only: WriteOnly,
    found: Vec<Diagnostic>,
}

impl Validator {
    fn body(&mut self, body: &Body, object: &Object, path: &Path) {
        let sibling_is_set = |name: &str| {
            let sibling = body.attributes.iter().find(|attribute| attribute.name == name)?;
            is_set(sibling, &object[name])
        };
        for attribute in &body.attributes {
            let (value, path) = (&object[attribute.name], path.attribute(attribute.name));
            let found = self.attribute(attribute, value, &sibling_is_set);
            self.found.extend(found.into_iter().map(|diagnostic| diagnostic.at(path.clone())));
            if let Some(body) = attribute.body() {
                for (step, object) in objects(value) {
                    self.body(
                        body,
                        object,
                        &step.map_or_else(|| path.clone(), |step| path.join(step)),
                    );
                }
            }
        }
        for names in &body.exactly_one_of {
            let count = |state| names.iter().filter(|name| sibling_is_set(name) == state).count();
            if count(Some(true)) > 1 || count(Some(false)) == names.len() {
                let detail = format!("Set exactly one of `{}`.", names.join("`, `"));
                self.found.push(Diagnostic::error(INVALID_COMBINATION, detail).at(path.clone()));
            }
        }
    }

    fn attribute(
        &self,
        attribute: &Attribute,
        value: &Value,
        sibling_is_set: &impl Fn(&str) -> Option<bool>,
    ) -> Vec<Diagnostic> {
        let name = attribute.name;
        let mut found = Vec::new();
        let mut error = |summary, problem: &str| {
            found.push(Diagnostic::error(summary, format!("`{name}` {problem}.")));
        };
        let is_set = is_set(attribute, value);
        // A dynamic attribute takes any value, and null is one.
        if attribute.mode == Mode::Required
            && is_set == Some(false)
            && attribute.ty() != Type::Dynamic
        {
            error("Missing required argument", "is required, and must not be null");
        }
        if attribute.mode == Mode::Computed && !value.is_null() {
            error("Read-only attribute", "is filled in by the provider and cannot be set");
        }
        if attribute.write_only && is_set == Some(true) && self.write_only == WriteOnly::Unsupported
        {
            error("Write-only argument", "needs Terraform or OpenTofu 1.11 or later");
        }
        if attribute.body().is_none() && value.contains(&is_infinite) {
            error(
                "Infinite number",
                "holds infinity, which state cannot store; look for a division by zero",
            );
        }
        for constraint in &attribute.constraints {
            match constraint {
                Constraint::ConflictsWith(other)
                    if (is_set, sibling_is_set(other)) == (Some(true), Some(true)) =>
                {
                    error(INVALID_COMBINATION, &format!("cannot be set together with `{other}`"));
                }
                Constraint::Requires(other)
                    if (is_set, sibling_is_set(other)) == (Some(true), Some(false)) =>
                {
                    error(INVALID_COMBINATION, &format!("needs `{other}` to be set too"));
                }
                _ => {
                    if let Some(problem) = constraints::violation(constraint, value) {
                        error("Invalid value", &problem);
                    }
                }
            }
        }
        if let (Some(advice), Some(true)) = (attribute.deprecated, is_set) {
            found.push(Diagnostic::warning(format!("`{name}` is deprecated"), advice));
        }
        found
    }
}

const INVALID_COMBINATION: &str = "Invalid combination of arguments";

/// Whether the configuration gives a value or writes a block. `None` while it may yet be null.
fn is_set(attribute: &Attribute, value: &Value) -> Option<bool> {
    match (&attribute.shape, value) {
        (_, Value::Unknown(..)) => None,
        (_, Value::Null(_)) => Some(false),
        (Shape::Block(block), Value::Object(object)) if block.nesting == Nesting::Group => {
            let inner = block.body.attributes.iter();
            let states: Vec<_> = inner.map(|inner| is_set(inner, &object[inner.name])).collect();
            [Some(true), None]
                .into_iter()
                .find(|state| states.contains(state))
                .unwrap_or(Some(false))
        }
        (Shape::Block(block), _) if block.nesting != Nesting::Single => {
            Some(value.children().next().is_some())
        }
        _ => Some(true),
    }
}

fn is_infinite(value: &Value) -> bool {
    matches!(value, Value::Number(number) if !number.is_finite())
}
