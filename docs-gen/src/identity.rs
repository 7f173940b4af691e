//! How to import a resource by its identity.

use codegen::model::{Definition, Identity, Literal, Type, Value};

use crate::markdown::code_block;
use crate::wording::type_name;

/// The part of a page about importing by identity, as blocks of Markdown.
pub fn describe(resource: &Definition, identity: &Identity) -> Vec<String> {
    let shown = if identity.required.is_empty() { &identity.optional } else { &identity.required };
    let width = shown.iter().map(|name| name.len()).max().unwrap_or(0);
    let mut lines = String::new();
    let mut items = Vec::new();
    for attribute in identity.names().filter_map(|name| resource.body.find(name)) {
        let (name, ty) = (attribute.name, attribute.ty());
        let need = if identity.required.contains(&name) { "Required" } else { "Optional" };
        items.push(format!("- `{name}` ({}, {need})", type_name(&ty)));
        if shown.contains(&name) {
            lines += &format!("    {name:width$} = {}\n", sample(resource, name, &ty));
        }
    }
    let address = format!("{}.example", resource.header.full_name);
    let import = format!("import {{\n  to = {address}\n  identity = {{\n{lines}  }}\n}}");
    vec![
        "On Terraform 1.12 and later, an `import` block can give its identity:".to_owned(),
        code_block("terraform", &import),
        "### Identity Schema".to_owned(),
        "These attributes identify an instance, and cannot change unless it is replaced."
            .to_owned(),
        items.join("\n"),
    ]
}

fn sample(resource: &Definition, name: &str, ty: &Type) -> String {
    match (&resource.import, ty) {
        (Some(import), _) if import.into.as_deref() == Some(name) => {
            Literal(&Value::from(import.example_id.as_str())).to_string()
        }
        (_, Type::String) => "\"example\"".to_owned(),
        (_, Type::Number) => "1".to_owned(),
        (_, Type::Bool) => "true".to_owned(),
        _ => "[]".to_owned(),
    }
}
