use super::{Example, Kind};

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
    /// Only the provider's own modules use it.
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

/// The block that makes a configuration use the provider `name`.
pub fn required_providers(name: &str) -> String {
    let source = provider_address::of(name);
    format!(
        "terraform {{\n  required_providers {{\n    \
         {name} = {{ source = \"{source}\" }}\n  }}\n}}\n"
    )
}
