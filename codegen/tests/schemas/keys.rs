//! Types, constraints, promises and hooks: what they generate, and each mistake with its line.

use std::fs;

use crate::{PAGE, check_one_mistake, load_file};

pub const RESOURCE: &str = "resources/r.yaml";

pub const SIBLINGS: &str = "\
hand_written: true
attributes:
  text: { D, type: string, optional: true }
  ratio: { D, type: number, optional: true }
  secret: { D, type: string, optional: true, sensitive: true }
  reset: { D, type: bool, optional: true, starts_afresh: true }
";

/// The mistake is in the last line of `keys`, and the message has to point there.
#[track_caller]
pub fn check_last_line(file: &str, keys: &str, message: &str) {
    check_one_mistake(file, keys, message);
    let line = PAGE.lines().count() + keys.lines().count();
    let said = load_file(file, keys).unwrap_err().to_string();
    assert!(said.contains(&format!("schema/p/{file}:{line}:")), "not at line {line}:\n{said}");
}

#[track_caller]
pub fn check_attributes(cases: &[(&str, &str)]) {
    for (keys, message) in cases {
        check_last_line(RESOURCE, &format!("{SIBLINGS}  a: {{ D, {keys} }}"), message);
    }
}

/// All the Rust for a provider with this one file, without white space.
fn rust(file: &str, keys: &str) -> String {
    let providers = load_file(file, keys).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    let files = codegen::rust::files(&providers[0]);
    files.iter().flat_map(|file| file.text.split_whitespace()).collect()
}

#[test]
fn mistakes_with_integers() {
    check_attributes(&[
        ("type: int, optional: true", "unknown type `int`"),
        ("type: integer, default: 1.5", "breaks the attribute's own constraints"),
        ("type: integer, default: 9223372036854775808", "breaks the attribute's own constraints"),
        ("type: 'tuple([integer, number])', optional: true", "cannot hold `integer` beside"),
        ("type: integer, rule: { constant: 0.5 }", "this is no integer"),
        ("type: integer, rule: { copy: ratio }", "`ratio` may hold a fraction"),
    ]);
}

#[test]
fn mistakes_with_kept_and_refused_values() {
    let refusal = "type: string, optional: true, must_be_known: { summary: S, detail: Why.";
    check_attributes(&[
        ("type: string, required: true, keeps_first: true", "with `optional: true`"),
        ("type: string, default: a, keeps_first: true", "no `default`"),
        ("type: string, optional: true, keeps_first: true, stable: true", "beside `keeps_first`"),
        (&format!("{refusal}, switch: text }}"), "a `switch` is a bool"),
        (&format!("{refusal}, switch: rest }}"), "no attribute `rest`"),
    ]);
    let import = "import: { into: text, adopts: [rest], example_id: a }";
    check_last_line(RESOURCE, &format!("{SIBLINGS}{import}"), "no attribute `rest`");
}

#[test]
fn a_name_from_go_is_answered_with_ours() {
    check_attributes(&[
        ("type: string, optional: true, requires_replace: true", "write `forces_replacement`"),
        ("type: string, computed: true, UseStateForUnknown: true", "write `stable`"),
        ("type: string, optional: true, validators: [a]", "write `one_of` or `range`"),
    ]);
}

#[test]
fn mistakes_with_elements_and_patterns() {
    let list = "type: list(string), optional: true";
    check_attributes(&[
        ("type: string, optional: true, elements: { pattern: a }", "not apply to the type string"),
        (&format!("{list}, elements: {{}}"), "`elements` is empty"),
        (&format!("{list}, elements: [a]"), "expected the keys of this elements"),
        (&format!("{list}, elements: {{ range: {{ min: 1 }} }}"), "not apply to the type string"),
        (&format!("{list}, elements: {{ requires: [text] }}"), "unknown key `requires`"),
        (&format!("{list}, elements: {{ one_of: [a] }}, default: [b]"), "the default breaks"),
        ("type: list(string), computed: true, elements: { pattern: a }", "is for arguments"),
        ("type: string, optional: true, pattern_message: Why.", "explains a `pattern`"),
        ("type: string, optional: true, pattern: a, pattern_message: ' '", "is empty"),
    ]);
}

#[test]
fn mistakes_with_promises() {
    let computed = "type: string, computed: true";
    let inner = "{ D, type: string, computed: true, never_null: true }";
    check_attributes(&[
        ("type: string, optional: true, never_null: true", "is for computed attributes"),
        ("type: dynamic, computed: true, never_null: true", "give it a fixed type"),
        ("type: number, computed: true, prefix: a", "is for strings"),
        (&format!("{computed}, never_null: maybe"), "expected a bool"),
        (&format!("{computed}, prefix: ''"), "starts with the empty text"),
        (&format!("{computed}, prefix: a, prefix_from: text"), "keep one"),
        (&format!("{computed}, prefix_from: txet"), "did you mean `text`?"),
        (&format!("{computed}, prefix_from: ratio"), "name a string argument"),
        (&format!("{computed}, prefix_from: secret"), "make `a` sensitive too"),
        (&format!("optional: true, nesting: set, attributes: {{ b: {inner} }}"), "in a set"),
        ("type: string, optional: true, forces_replacement: on_entry_change", "top-level map"),
    ]);
}

#[test]
fn mistakes_with_counter_first_and_freeze() {
    check_attributes(&[
        ("type: integer, rule: { generate: countr }", "did you mean `counter`?"),
        ("type: integer, rule: { generate: counter }", "never renewed stays 1"),
        ("type: string, rule: { generate: counter, renew: always }", "makes a number"),
        ("type: bool, rule: { first: text }", "`text` is a string and `a` a bool"),
        ("type: string, rule: { first: secret }", "plans would print its copy"),
        ("type: string, rule: { first: text, renew: always }", "is fixed for a rule"),
        ("type: string, rule: { freeze: text }", "`freeze` makes a bool"),
        ("type: bool, optional: true, rule: { freeze: text }", "would skip the check"),
        ("type: bool, rule: { freeze: reset }", "none would be refused"),
    ]);
    let text = "attributes:\n  text: { D, type: string, optional: true }";
    let frozen = format!("{text}\n  a: {{ D, type: bool, rule: {{ freeze: text }} }}");
    check_last_line(RESOURCE, &frozen, "could never change");
    check_last_line("data-sources/d.yaml", &frozen, "which no data source has");
    check_last_line("ephemeral-resources/e.yaml", &frozen, "which no ephemeral resource has");
}

#[test]
fn mistakes_at_the_top_of_a_file() {
    let both = "moved_from: [{ type: x_a }, { type: x_b, attributes: {} }]";
    for (keys, message) in [
        (format!("{SIBLINGS}at_least_one_of: [[text]]"), "two or more different names"),
        (format!("{SIBLINGS}at_least_one_of: [[text, rato]]"), "did you mean `ratio`?"),
        (format!("{SIBLINGS}at_least_one_of: [text]"), "expected a list"),
        (format!("{SIBLINGS}upgrade: hand_written"), "raise `version`"),
        (format!("{SIBLINGS}upgrade: true"), "unknown word `true`"),
        (format!("{SIBLINGS}{both}"), "an empty `attributes` beside a hand-written move"),
        ("version: 1\nupgrade: hand_written".to_owned(), "add `hand_written: true`"),
        ("moved_from: [{ type: x_a }]".to_owned(), "nothing takes this type's state"),
    ] {
        check_last_line(RESOURCE, &keys, message);
    }
    let ephemeral = "ephemeral-resources/e.yaml";
    check_last_line(ephemeral, "version: 1", "unknown key `version`");
    let write_only = "attributes: { a: { D, type: bool, optional: true, write_only: true } }";
    check_last_line(ephemeral, write_only, "is for resources only");
}

#[test]
fn text_that_yaml_misreads_gets_advice_to_quote_it() {
    for (attribute, advice) in [
        (
            "{ D, type: object({ a = string, b = number }) }",
            "put an object or tuple type in quotes",
        ),
        ("{ D, type: tuple([string, bool]) }", "put an object or tuple type in quotes"),
        ("\n    description: `a` is a thing.", "put text that starts with a backtick"),
    ] {
        check_last_line(RESOURCE, &format!("attributes:\n  a: {attribute}"), advice);
    }
}

#[test]
fn behaviour_that_would_never_run_is_a_mistake() {
    let root = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("schema/p/provider.yaml", PAGE),
        ("schema/p/resources/r.yaml", PAGE),
        ("provider/p/src/behaviour/resource_r.rs", ""),
    ] {
        let path = root.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let said = codegen::load(root.path()).unwrap_err().to_string();
    assert!(said.contains("resource_r.rs would never run; add `hand_written: true`"), "{said}");
}

#[test]
fn an_integer_is_an_i64_at_any_depth() {
    let function = rust(
        "functions/f.yaml",
        "summary: s\nreturns: map(integer)\nparameters: [{ D, name: n, type: integer }]",
    );
    assert!(function.contains("pubn:i64"), "{function}");
    assert!(function.contains("typeOutput=BTreeMap<String,Attr<i64>>"), "{function}");
    let returns = "returns: object({ a = number, b = list(object({ a = integer })) })";
    let mixed = rust("functions/f.yaml", &format!("summary: s\n{returns}"));
    for part in ["FOutput{puba:Attr<Number>,", "FOutputB{puba:Attr<i64>,"] {
        assert!(mixed.contains(part), "{mixed}");
    }
}

#[test]
fn each_kind_and_hook_is_registered_as_itself() {
    let hooks =
        "hand_written: true\nversion: 1\nupgrade: hand_written\nmoved_from: [{ type: x_a }]";
    for (file, keys, methods) in [
        ("ephemeral-resources/e.yaml", "", &["add_rule_ephemeral_resource"][..]),
        ("ephemeral-resources/e.yaml", "hand_written: true", &["add_ephemeral_resource"]),
        ("data-sources/d.yaml", "", &["add_rule_data_source"]),
        (RESOURCE, hooks, &["add_resource", "add_upgrade", "add_move_state"]),
    ] {
        let rust = rust(file, keys);
        let calls = rust.split("provider.").filter(|call| call.starts_with("add_"));
        let called: Vec<_> = calls.filter_map(|call| call.split("::").next()).collect();
        assert_eq!(called, methods);
    }
}
