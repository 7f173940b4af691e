//! The types of resources' attributes, from `providers schema -json`.

use std::collections::HashMap;
use std::process::{Child, Stdio};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::cli::Cli;
use super::interrupt;
use super::options::{Options, Setting, Source};

/// The schema of each resource type, with `data.` before that of a data source. A large provider has
/// thousands, so each stays unparsed until it is asked about.
pub struct Schemas(HashMap<String, Box<RawValue>>);

/// The outermost level of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    Text,
    Number,
    Bool,
    List,
    Set,
    Map,
    /// An object or a tuple.
    Structure,
    /// Only the value will tell, so an unknown has no type.
    Dynamic,
}

#[derive(Deserialize)]
struct Document {
    #[serde(default)]
    provider_schemas: HashMap<String, Provider>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Provider {
    resource_schemas: HashMap<String, Box<RawValue>>,
    data_source_schemas: HashMap<String, Box<RawValue>>,
}

impl Cli {
    /// The providers' schemas, unless the CLI will not tell, as when it wants a variable from
    /// `TF_CLI_ARGS`.
    pub fn schemas(&self, options: &Options) -> Result<Option<Schemas>> {
        let variables = options.variables().keeping_variables(self.takes_variables_at_show());
        let variables = variables.filtered(|setting| setting.source == Source::CommandLine);
        let mut command = self.command("providers", &Options::NONE, None)?;
        command.args(["schema", "-json"]).args(variables.iter().map(Setting::word));
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let output = interrupt::run(&mut command, Child::wait_with_output)?;
        output.status.success().then(|| Schemas::parse(&output.stdout)).transpose()
    }
}

impl Schemas {
    fn parse(json: &[u8]) -> Result<Self> {
        let document: Document =
            serde_json::from_slice(json).context("cannot read the providers' schemas")?;
        let mut schemas = HashMap::new();
        for provider in document.provider_schemas.into_values() {
            schemas.extend(provider.resource_schemas);
            let data_sources = provider.data_source_schemas.into_iter();
            schemas.extend(data_sources.map(|(name, schema)| (format!("data.{name}"), schema)));
        }
        Ok(Self(schemas))
    }

    /// The type of a part of an instance. A step of the path is a name, or `None` for any element.
    pub fn shape(&self, resource_type: &str, path: &[Option<&str>]) -> Option<TypeKind> {
        let schema: Value = serde_json::from_str(self.0.get(resource_type)?.get()).ok()?;
        in_body(&schema["block"], path)
    }
}

/// The type at a path in a block, or in the object of a nested attribute.
fn in_body(body: &Value, path: &[Option<&str>]) -> Option<TypeKind> {
    let [name, rest @ ..] = path else { return Some(TypeKind::Structure) };
    let (attribute, block) = (&body["attributes"][(*name)?], &body["block_types"][(*name)?]);
    let (nesting, inner) = match (attribute.get("type"), attribute.get("nested_type")) {
        (Some(plain), _) => return in_type(plain, rest),
        (None, Some(nested)) => (&nested["nesting_mode"], nested),
        (None, None) => (&block["nesting_mode"], &block["block"]),
    };
    match (nesting.as_str()?, rest) {
        ("single" | "group", _) => in_body(inner, rest),
        (collection, []) => named(collection),
        (_, [_, in_element @ ..]) => in_body(inner, in_element),
    }
}

/// The type at a path in another, which is written as `"string"` or as `["list", "string"]`.
fn in_type(of: &Value, path: &[Option<&str>]) -> Option<TypeKind> {
    let name = of.as_str().or(of[0].as_str())?;
    match (name, path) {
        ("dynamic", _) | (_, []) => named(name),
        ("object", [field, rest @ ..]) => in_type(&of[1][(*field)?], rest),
        ("list" | "set" | "map", [_, rest @ ..]) => in_type(&of[1], rest),
        _ => None,
    }
}

fn named(name: &str) -> Option<TypeKind> {
    Some(match name {
        "string" => TypeKind::Text,
        "number" => TypeKind::Number,
        "bool" => TypeKind::Bool,
        "list" => TypeKind::List,
        "set" => TypeKind::Set,
        "map" => TypeKind::Map,
        "object" | "tuple" => TypeKind::Structure,
        "dynamic" => TypeKind::Dynamic,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schema_decides_and_not_the_name() {
        let json = br#"{"provider_schemas": {"a": {"data_source_schemas": {"a_b": {"block": {
            "attributes": {
                "address": {"type": "string"},
                "data": {"type": ["map", ["object", {"id": ["set", "number"]}]]},
                "any": {"type": "dynamic"},
                "owner": {"nested_type": {"nesting_mode": "single", "attributes": {"on": {"type": "bool"}}}}
            },
            "block_types": {"rule": {"nesting_mode": "list", "block": {"attributes": {"port": {"type": "number"}}}}}
        }}}}}}"#;
        let schemas = Schemas::parse(json).unwrap();
        let shape = |path: &[Option<&str>]| schemas.shape("data.a_b", path);
        assert_eq!(shape(&[Some("address")]), Some(TypeKind::Text));
        assert_eq!(shape(&[Some("data"), None, Some("id")]), Some(TypeKind::Set));
        assert_eq!(shape(&[Some("any"), Some("deep")]), Some(TypeKind::Dynamic));
        assert_eq!(shape(&[Some("owner"), Some("on")]), Some(TypeKind::Bool));
        assert_eq!(shape(&[Some("rule")]), Some(TypeKind::List));
        assert_eq!(shape(&[Some("rule"), Some("0"), Some("port")]), Some(TypeKind::Number));
        assert_eq!(shape(&[Some("missing")]), None);
    }
}
