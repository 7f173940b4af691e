use std::fmt;

use super::{Step, Value};

/// Prints a value as a configuration would write it.
///
/// This is for the values of a schema file. [`Value`] itself has no `Display`, because a value from
/// a configuration may be a secret.
pub struct Literal<'a>(pub &'a Value);

impl fmt::Display for Literal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Value::Null(_) => f.write_str("null"),
            Value::Unknown(..) => f.write_str("(known after apply)"),
            Value::Bool(flag) => flag.fmt(f),
            Value::Number(number) => number.fmt(f),
            Value::String(text) => f.write_str(&quote(text)),
            Value::List(..) | Value::Set(..) | Value::Tuple(_) => write!(f, "[{}]", parts(self.0)),
            Value::Map(..) | Value::Object(_) => write!(f, "{{{}}}", parts(self.0)),
        }
    }
}

fn parts(value: &Value) -> String {
    let parts = value.children().map(|(step, part)| match step {
        Step::Attribute(key) | Step::Key(key) => format!("{} = {}", quote(&key), Literal(part)),
        Step::Index(_) | Step::Element => Literal(part).to_string(),
    });
    parts.collect::<Vec<_>>().join(", ")
}

fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace("${", "$${").replace("%{", "%%{")
}
