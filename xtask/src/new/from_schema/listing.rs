//! What `terraform providers schema -json` prints.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::new::input;

pub type Named<T> = BTreeMap<String, T>;

#[derive(Deserialize)]
struct Listing {
    format_version: String,
    #[serde(default)]
    provider_schemas: Named<Provider>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Provider {
    pub provider: Schema,
    pub resource_schemas: Named<Schema>,
    pub data_source_schemas: Named<Schema>,
    pub ephemeral_resource_schemas: Named<Schema>,
    pub list_resource_schemas: Named<Schema>,
    pub action_schemas: Named<Schema>,
    pub resource_identity_schemas: Named<Identity>,
    pub functions: Named<Function>,
    /// State stores, and whatever later CLIs add.
    #[serde(flatten)]
    pub others: Named<Named<IgnoredAny>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Schema {
    pub version: u32,
    pub block: Block,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Block {
    pub attributes: Named<Attribute>,
    pub block_types: Named<NestedBlock>,
    pub description: String,
    pub deprecated: bool,
    pub deprecation_message: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Attribute {
    /// Its type, or null if it has a `nested_type`.
    pub r#type: Value,
    pub nested_type: Option<NestedAttributes>,
    pub description: String,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    pub deprecated: bool,
    pub deprecation_message: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Identity {
    pub version: u32,
    pub attributes: Named<IdentityAttribute>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct IdentityAttribute {
    pub r#type: Value,
    pub required_for_import: bool,
}

#[derive(Deserialize)]
pub struct NestedAttributes {
    pub nesting_mode: Nesting,
    #[serde(default)]
    pub attributes: Named<Attribute>,
}

#[derive(Deserialize)]
pub struct NestedBlock {
    pub nesting_mode: Nesting,
    #[serde(default)]
    pub block: Block,
    #[serde(default)]
    pub min_items: u32,
    /// The most blocks that are allowed, or 0 for no limit.
    #[serde(default)]
    pub max_items: u32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Nesting {
    Single,
    Group,
    List,
    Set,
    Map,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Function {
    pub summary: String,
    pub description: String,
    pub deprecation_message: String,
    pub parameters: Vec<Parameter>,
    pub variadic_parameter: Option<Parameter>,
    pub return_type: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Parameter {
    pub name: String,
    pub description: String,
    pub r#type: Value,
    pub is_nullable: bool,
}

impl Nesting {
    pub fn word(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Group => "group",
            Self::List => "list",
            Self::Set => "set",
            Self::Map => "map",
        }
    }

    pub fn is_collection(self) -> bool {
        match self {
            Self::Single | Self::Group => false,
            Self::List | Self::Set | Self::Map => true,
        }
    }
}

/// The file's provider of that name, or its only one.
pub fn read(file: &Path, name: &str) -> Result<Provider> {
    parse(&input::read(file)?, name)
}

pub fn parse(text: &str, name: &str) -> Result<Provider> {
    let Listing { format_version, provider_schemas } = serde_json::from_str(text)
        .context("it is not the output of `terraform providers schema -json`")?;
    ensure!(
        format_version.starts_with("0.") || format_version.starts_with("1."),
        "its format_version is {format_version:?}, and only 1.x is known"
    );
    let addresses = Vec::from_iter(provider_schemas.keys().map(String::as_str)).join(", ");
    let is_alone = provider_schemas.len() == 1;
    let mut matching = provider_schemas
        .into_iter()
        .filter(|(address, _)| is_alone || address.rsplit('/').next() == Some(name));
    match (matching.next(), matching.next()) {
        (Some((_, provider)), None) => Ok(provider),
        _ if addresses.is_empty() => {
            bail!("it lists no provider; print it in a folder whose configuration requires one")
        }
        _ => bail!("it lists {addresses}, and exactly one of them must be called {name}"),
    }
}
