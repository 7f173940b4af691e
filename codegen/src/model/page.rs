//! The parts of a schema file that make up its reference page.

use super::{Example, Kind, Origin};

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
    pub subcategory: Option<String>,
    pub deprecated: Option<String>,
    /// Whether only the provider's own modules use it.
    pub internal: bool,
    pub examples: Vec<Example>,
    pub sections: Vec<Section>,
    pub also_written_to: Option<String>,
}

#[derive(Debug)]
pub struct Section {
    pub title: String,
    pub text: String,
}

/// The block that makes a configuration use this repository's provider `name`.
pub fn required_providers(name: &str) -> String {
    required_providers_from(&provider_address::OURS.parse().expect("`gen` checked it"), name)
}

/// Like [`required_providers`], for a provider of any origin.
pub fn required_providers_from(origin: &Origin, name: &str) -> String {
    let source = origin.source(name);
    format!(
        "terraform {{\n  required_providers {{\n    \
         {name} = {{ source = \"{source}\" }}\n  }}\n}}\n"
    )
}
