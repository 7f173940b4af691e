//! What the harness adds to a module so that a test need not spell it out.

use codegen::model::Provider;

/// The file that holds it, beside the module's own.
pub const FILE: &str = "harness.tf";

/// A local value that a module gets by using it.
struct Helper {
    reference: &'static str,
    definition: &'static str,
}

const HELPERS: [Helper; 2] = [
    // A string that is unknown in the first plan that uses it, and "a" afterwards.
    Helper {
        reference: "local.u",
        definition: r#"
resource "value_promise" "u" { value = "a" }
locals { u = tostring(value_promise.u.result) }
"#,
    },
    // Unknown in every plan, for `proposed_unknown`.
    Helper {
        reference: "local.p",
        definition: r#"
resource "value_unknown_proposer" "p" {}
locals { p = value_unknown_proposer.p.value }
"#,
    },
];

/// The helpers of a repository without the `value` provider. They need Terraform 1.4.
const BUILT_IN_HELPERS: [Helper; 1] = [Helper {
    reference: "local.u",
    definition: r#"
resource "terraform_data" "u" { input = "a" }
locals { u = tostring(terraform_data.u.output) }
"#,
}];

/// The helpers and the `required_providers` that a module lacks, given the text of all its files.
pub fn for_module(module: &str) -> String {
    let mut preamble = String::new();
    let helpers: &[Helper] =
        if testbed::workspace::is_upstream(crate::root()) { &HELPERS } else { &BUILT_IN_HELPERS };
    for helper in helpers {
        if refers_to(module, helper.reference) {
            preamble += helper.definition;
        }
    }
    if !module.contains("required_providers") {
        preamble += &required_providers(&format!("{module}{preamble}"));
    }
    preamble
}

fn refers_to(module: &str, reference: &str) -> bool {
    let continues_a_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
    module.split(reference).skip(1).any(|after| !after.starts_with(continues_a_name))
}

/// The repository's providers that a configuration uses.
pub fn providers_in(module: &str) -> impl Iterator<Item = &'static Provider> {
    crate::providers().iter().filter(move |Provider { name, .. }| {
        let signs =
            [format!("\"{name}_"), format!("provider \"{name}\""), format!("provider::{name}::")];
        signs.iter().any(|sign| module.contains(sign))
    })
}

fn required_providers(module: &str) -> String {
    let mut entries = String::new();
    for Provider { name, origin, .. } in providers_in(module) {
        entries += &format!("    {name} = {{ source = \"{}\" }}\n", origin.source(name));
    }
    if entries.is_empty() {
        return String::new();
    }
    format!("terraform {{\n  required_providers {{\n{entries}  }}\n}}\n")
}
