//! What the schema language calls the things that Go's provider libraries name otherwise.

/// Names of terraform-plugin-framework, its validators and SDKv2, each with our key.
const KEYS: [(&str, &str); 30] = [
    ("requires_replace", "forces_replacement"),
    ("force_new", "forces_replacement"),
    ("use_state_for_unknown", "stable"),
    ("markdown_description", "description"),
    ("deprecation_message", "deprecated"),
    ("element_type", "type"),
    ("elem", "type"),
    ("attribute_types", "type"),
    ("nested_object", "attributes"),
    ("schema", "attributes"),
    ("nesting_mode", "nesting"),
    ("static_default", "default"),
    ("default_value", "default"),
    ("also_requires", "requires"),
    ("required_with", "requires"),
    ("between", "range"),
    ("at_least", "range"),
    ("at_most", "range"),
    ("length_between", "length"),
    ("size_between", "length"),
    ("min_items", "length"),
    ("max_items", "length"),
    ("regex_matches", "pattern"),
    ("string_in_slice", "one_of"),
    ("unique_values", "unique"),
    ("diff_suppress_func", "format"),
    ("schema_version", "version"),
    ("state_upgraders", "upgrade"),
    ("importer", "import"),
    ("import_state", "import"),
];

/// Go's lists of plan modifiers and validators, each with our keys that stand for its items.
const LISTS: [(&str, &[&str]); 3] = [
    ("plan_modifiers", &["forces_replacement", "stable"]),
    ("validators", &["one_of", "range", "length", "pattern"]),
    ("validate_func", &["one_of", "range", "length", "pattern"]),
];

/// Our keys for a Go name, however it is cased: `RequiresReplace` counts as `requires_replace`.
pub fn ours_for(written: &str) -> Vec<&'static str> {
    let written = heck::ToSnakeCase::to_snake_case(written);
    let keys = KEYS.iter().filter(|(go, _)| *go == written).map(|(_, ours)| *ours);
    let lists = LISTS.iter().filter(|(go, _)| *go == written).flat_map(|(_, ours)| *ours);
    keys.chain(lists.copied()).collect()
}
