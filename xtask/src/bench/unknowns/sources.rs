//! Configurations of any size, formatted as `fmt` leaves them.

/// That many blocks, and a `for_each` whose keys are the ids of every tenth.
pub fn resources(count: usize) -> String {
    let mut source = String::new();
    for index in 0..count {
        source += &format!("resource \"terraform_data\" \"r{index}\" {{\n  input = {index}\n}}\n");
    }
    let ids: Vec<_> =
        (0..count).step_by(10).map(|index| format!("terraform_data.r{index}.id")).collect();
    source
        + &format!(
            "resource \"terraform_data\" \"each\" {{\n  for_each = toset([{}])\n}}\n",
            ids.join(", ")
        )
}

/// That many variables, each of which gives a resource its keys by way of a local.
pub fn module(count: usize) -> String {
    let part = |index| {
        format!(
            r#"variable "v{index}" {{
  type    = list(object({{ name = string, id = string }}))
  default = []
}}

locals {{
  l{index} = {{ for rule in var.v{index} : rule.name => rule if rule.id != null }}
}}

resource "terraform_data" "r{index}" {{
  for_each = local.l{index}
  input    = each.value.id
}}
"#
        )
    };
    (0..count).map(part).collect()
}

/// Locals that each use the one before twice, from a variable and an id to a `count`.
pub fn doubling_chain(length: usize) -> String {
    let mut source = String::from(
        "variable \"start\" {\n  default = 1\n}\nresource \"terraform_data\" \"up\" {}\n\
         locals {\n  l0 = min(var.start, length(terraform_data.up.id))\n}\n",
    );
    for index in 1..=length {
        let before = index - 1;
        source += &format!("locals {{\n  l{index} = max(local.l{before}, local.l{before})\n}}\n");
    }
    source + &format!("resource \"terraform_data\" \"down\" {{\n  count = local.l{length}\n}}\n")
}

/// Resources whose keys are the ids of the one before, with 20 instances each.
pub fn layers(count: usize) -> String {
    let mut source = String::from(
        "resource \"terraform_data\" \"layer_0\" {\n  for_each = toset([for index in range(20) : tostring(index)])\n}\n",
    );
    for layer in 1..=count {
        let before = layer - 1;
        source += &format!(
            "resource \"terraform_data\" \"layer_{layer}\" {{\n  for_each = toset(values(terraform_data.layer_{before})[*].id)\n}}\n"
        );
    }
    source
}
