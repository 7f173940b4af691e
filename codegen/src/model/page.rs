use std::collections::BTreeMap;

use super::Kind;

/// What every schema file has, whatever its kind.
#[derive(Debug)]
pub struct Header {
    pub kind: Kind,
    /// The file's name: `is_known`.
    pub name: String,
    /// The name in a configuration: `value_is_known` for a resource, `is_known` for a function.
    pub full_name: String,
    /// The schema file, from the repository's root.
    pub source: String,
    pub description: String,
    pub deprecated: Option<String>,
    pub examples: Vec<Example>,
    pub sections: Vec<Section>,
    pub also_written_to: Option<String>,
}

/// Printed on the reference page, and run by the acceptance tests.
#[derive(Clone, Debug)]
pub struct Example {
    pub title: Option<String>,
    /// A whole configuration, `required_providers` included.
    pub config: String,
    /// What outputs hold after apply: a string as it is, anything else as JSON.
    pub outputs: BTreeMap<String, String>,
    /// Part of a warning that the run gives.
    pub warning: Option<String>,
    /// Whether the plan after the apply is empty.
    pub settles: bool,
    /// The oldest CLI that can run it, as major and minor version.
    pub min_cli: Option<(u32, u32)>,
}

#[derive(Debug)]
pub struct Section {
    pub title: String,
    pub text: String,
}

/// The block that makes a configuration use the provider `name`.
pub fn required_providers(name: &str) -> String {
    let source = provider_address::of(name);
    format!(
        "terraform {{\n  required_providers {{\n    \
         {name} = {{ source = \"{source}\" }}\n  }}\n}}\n"
    )
}
