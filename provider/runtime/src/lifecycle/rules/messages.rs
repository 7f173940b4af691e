//! The warnings and errors that a schema attaches to attributes.

use schema_core::{Refusal, Warning};

use crate::diagnostic::Diagnostic;
use crate::schema::Body;
use crate::value::{Object, Value};

/// The `warning` of each argument that is switched on.
pub fn warnings(body: &Body, config: &Object) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for attribute in &body.attributes {
        let Some(Warning { summary, detail }) = attribute.warning else { continue };
        let value = &config[attribute.name];
        if !matches!(value, Value::Null(_) | Value::Unknown(..) | Value::Bool(false)) {
            warnings.push(Diagnostic::warning(summary, detail).at(attribute.name));
        }
    }
    warnings
}

/// The `must_be_known` of each attribute that the plan does not fully know.
pub fn refusals(body: &Body, planned: &Object) -> Vec<Diagnostic> {
    let mut refusals = Vec::new();
    for attribute in &body.attributes {
        let Some(Refusal { summary, detail, switch }) = attribute.must_be_known else { continue };
        if planned[attribute.name].is_fully_known() {
            continue;
        }
        let message = if switch.is_some_and(|name| planned[name] == Value::Bool(false)) {
            Diagnostic::warning(summary, detail)
        } else {
            Diagnostic::error(summary, detail)
        };
        // A rule's attribute is not in the configuration, so the message points at its source.
        let source = attribute.rule.as_ref().and_then(|rule| rule.fill.source());
        refusals.push(message.at(source.unwrap_or(attribute.name)));
    }
    refusals
}
