//! What a plan says about the values that it leaves unknown, and the check that apply kept to it.
//!
//! The CLI calls these refinements. With them `x != null` and `x != ""` are known at plan.

use schema_core::{Prefix, Promise};

use crate::diagnostic::{Diagnostic, quoted};
use crate::schema::nested::{counterpart, objects};
use crate::schema::{Attribute, Body, Mode};
use crate::value::{Object, Path, Value, safe_prefix};

/// The promises of a schema about the unknown values of one plan.
#[derive(Default)]
pub struct Promises(Vec<Promised>);

struct Promised {
    path: Path,
    never_null: bool,
    prefix: Option<String>,
}

impl Promises {
    pub fn of(body: &Body, planned: &Object, config: &Object) -> Self {
        let mut promises = Self::default();
        promises.collect(body, planned, Some(config), &Path::default());
        promises
    }

    /// Writes the promises into the plan. A prefix that hand-written behaviour has set stays.
    pub fn refine(self, planned: &mut Value) {
        for promised in self.0 {
            let Some(Value::Unknown(_, refinements)) = planned.at_mut(&promised.path) else {
                continue;
            };
            if promised.never_null {
                refinements.is_null = Some(false);
            }
            if refinements.prefix.is_none() {
                refinements.prefix = promised.prefix.map(|prefix| safe_prefix(&prefix).to_owned());
            }
        }
    }

    /// An error for each promise that the applied state breaks.
    pub fn check(&self, applied: &Value) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for Promised { path, never_null, prefix } in &self.0 {
            let problem = match (applied.at(path), prefix) {
                (Some(Value::Null(_)), _) if *never_null => "is null",
                (Some(Value::String(text)), Some(prefix)) if !text.starts_with(prefix) => {
                    "lacks its prefix"
                }
                _ => continue,
            };
            let detail = format!("{} {problem}, though the plan promised otherwise.", quoted(path));
            errors.push(Diagnostic::bug(detail).at(path.clone()));
        }
        errors
    }

    fn collect(&mut self, body: &Body, planned: &Object, config: Option<&Object>, path: &Path) {
        for attribute in &body.attributes {
            let value = &planned[attribute.name];
            let configured = config.map(|config| &config[attribute.name]);
            if !value.is_known() {
                // An unknown from the configuration is the user's, and nothing is known about it.
                if attribute.mode == Mode::Computed || configured.is_some_and(Value::is_null) {
                    self.add(attribute, planned, path);
                }
            } else if let Some(inner) = attribute.body()
                && inner.any(Attribute::is_computed)
            {
                let path = path.attribute(attribute.name);
                for (step, object) in objects(value) {
                    let config = configured.and_then(|value| counterpart(value, step.as_ref()));
                    let path = step.map_or_else(|| path.clone(), |step| path.join(step));
                    self.collect(inner, object, config, &path);
                }
            }
        }
    }

    fn add(&mut self, attribute: &Attribute, siblings: &Object, parent: &Path) {
        let Promise { never_null, prefix } =
            attribute.promise.given(attribute.rule.as_ref(), &attribute.ty());
        let prefix = match prefix {
            Some(Prefix::Text(text)) => Some(text.to_owned()),
            Some(Prefix::Argument(name)) => match &siblings[name] {
                Value::String(text) if !text.is_empty() => Some(text.clone()),
                _ => None,
            },
            None => None,
        };
        if never_null || prefix.is_some() {
            self.0.push(Promised { path: parent.attribute(attribute.name), never_null, prefix });
        }
    }
}
