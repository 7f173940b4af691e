//! Schema files in; mistakes or Rust out.

mod api;
mod keys;
mod kinds;
mod limits;
mod service;

use std::fs;

use codegen::Mistakes;
use codegen::model::Provider;

const PAGE: &str = "description: A thing.\nexamples: [{ config: '' }]\n";

/// A provider `p` with these files. `provider.yaml` is supplied unless it is among them.
fn load(files: &[(&str, &[u8])]) -> Result<Vec<Provider>, Mistakes> {
    let root = tempfile::tempdir().unwrap();
    for (file, contents) in [("provider.yaml", PAGE.as_bytes())].iter().chain(files) {
        let path = root.path().join("schema/p").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    codegen::load(root.path())
}

fn load_file(file: &str, keys: &str) -> Result<Vec<Provider>, Mistakes> {
    // `D` keeps the cases short.
    load(&[(file, (PAGE.to_owned() + &keys.replace("{ D,", "{ description: d,")).as_bytes())])
}

#[track_caller]
fn check_one_mistake(file: &str, keys: &str, message: &str) {
    let said = load_file(file, keys).expect_err(keys).to_string();
    assert!(
        said.contains(message) && said.ends_with("1 mistake in the schema files"),
        "{keys}\n{said}"
    );
}

#[test]
fn all_mistakes_come_at_once_with_place_snippet_and_advice() {
    let first = "description: Café.\nexamples: [{ config: '' }]\nattributes:\n  a:\n    description: d\n    type: strnig\n  b:\n    description: d\n    type: string\n    requried: true\n";
    let said = load(&[("resources/a.yaml", first.as_bytes()), ("functions/b.yml", b"")])
        .unwrap_err()
        .to_string();
    let expected = "\
error: unknown key `requried`; did you mean `required`?
  --> schema/p/resources/a.yaml:10:5
   |
10 |     requried: true
   |     ^^^^^^^^
";
    for part in [
        expected,
        "unknown type `strnig`; did you mean `string`?",
        "does not say who sets it",
        "functions/b.yml",
        "4 mistakes",
    ] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn each_mistake_in_an_attribute_gets_one_message() {
    for (attribute, message) in [
        ("{ D, type: string, optional: yes }", "write `true` or `false`"),
        ("{ type: string, optional: true }", "has no `description`"),
        ("{ D, optional: true }", "has no type"),
        ("{ D, tpye: string, optional: true }", "did you mean `type`?"),
        ("{ D, type: list(string, optional: true }", "lacks a `)`"),
        ("{ D, type: string, required: true, default: x }", "is required, so it cannot"),
        ("{ D, type: number, default: many }", "expected a number"),
        ("{ D, type: number, default: 1e999999999 }", "at most 150 digits"),
        ("{ D, type: list(bool), default: [true, 3] }", "no value of the type bool"),
        ("{ D, type: string, default: null }", "null means"),
        (
            "{ D, type: string, default: c, one_of: [a, b] }",
            "breaks the attribute's own constraints",
        ),
        (
            "{ D, type: string, optional: true, range: { min: 1 } }",
            "does not apply to the type string",
        ),
        ("{ D, type: string, optional: true, length: { min: 2, max: 1 } }", "`min` is above `max`"),
        ("{ D, type: string, optional: true, pattern: '(' }", "invalid pattern"),
        ("{ D, type: string, optional: true, requires: [flga] }", "did you mean `flag`?"),
        ("{ D, type: string, optional: true, conflicts_with: [a] }", "names the attribute itself"),
        ("{ D, type: string, optional: true, conflicts_with: [secret] }", "always set"),
        ("{ D, type: string, optional: true, deprecated: true }", "say what to use instead"),
        ("{ D, type: string, computed: true }", "nothing fills it in"),
        ("{ D, type: string, rule: { copy: flg } }", "did you mean `flag`?"),
        ("{ D, type: string, rule: { copy: flag } }", "`flag` is a bool and `a` a string"),
        ("{ D, type: string, rule: { copy: secret } }", "plans would print its copy"),
        ("{ D, type: string, rule: { copy: a } }", "a rule cannot follow it"),
        ("{ D, type: string, rule: { previous: a } }", "itself filled by `previous`"),
        ("{ D, type: string, rule: { constant: x, generate: token } }", "in one way"),
        ("{ D, type: number, rule: { generate: token } }", "makes a string"),
        (
            "{ D, type: string, rule: { generate: random_id, known: at_plan } }",
            "cannot be known at plan",
        ),
        (
            "{ D, type: string, rule: { generate: token, renew: { while: secret } } }",
            "needs a bool",
        ),
        (
            "{ D, type: string, rule: { generate: token, renew: allways } }",
            "did you mean `always`?",
        ),
        ("{ D, type: string, default: x, write_only: true }", "is not stored"),
        ("{ D, type: set(string), optional: true, write_only: true }", "on or in a set"),
        ("{ D, type: string, optional: true, stable: true }", "for computed attributes"),
        (
            "{ D, type: string, optional: true, renamed: [{ from: b, in_version: 2 }] }",
            "raise `version`",
        ),
        (
            "{ D, type: string, optional: true, renamed: [{ from: flag, in_version: 1 }] }",
            "would also be `flag`",
        ),
        (
            "{ D, optional: true, nesting: set, attributes: { x: { D, type: dynamic, optional: true } } }",
            "none can hold a dynamic",
        ),
        ("{ use: nothing }", "shared.yaml has no `nothing`"),
        (
            "{ description: '{{nothing}}', type: string, optional: true }",
            "shared.yaml has no `nothing`",
        ),
        ("{ description: \"\\u202e\", type: string, optional: true }", "U+202E"),
        ("\n    description:\n    type: string\n    optional: true", "has no value"),
    ] {
        let siblings = "flag: { D, type: bool, optional: true }\n  secret: { D, type: string, required: true, sensitive: true }";
        check_one_mistake(
            "resources/r.yaml",
            &format!("version: 1\nattributes:\n  {siblings}\n  a: {attribute}"),
            message,
        );
    }
}

#[test]
fn each_mistake_in_a_file_gets_one_message() {
    let text = "{ D, type: string, optional: true }";
    for (file, keys, message) in [
        ("resources/r.yaml", format!("attributes: {{ count: {text} }}"), "reserved by Terraform"),
        ("provider.yaml", format!("attributes: {{ alias: {text} }}"), "reserved by Terraform"),
        (
            "resources/r.yaml",
            format!("attributes: {{ myName: {text} }}"),
            "did you mean `my_name`?",
        ),
        ("resources/r.yaml", format!("attributes: {{ a: {text}, a: {text} }}"), "appears twice"),
        (
            "resources/r.yaml",
            format!("attributes: {{ a: {text} }}\nblocks: {{ a: {{ D, nesting: list }} }}"),
            "both an attribute and a block",
        ),
        ("resources/r.yaml", "import: { example_id: x }".into(), "nothing takes the id"),
        ("resources/r.yaml", "also_written_to: docs/../../x.md".into(), "a page of the manual"),
        ("resources/r.yaml", "---\nversion: 1".into(), "a second YAML document"),
        ("resources/r.yaml", "attributes:\n\ta: 1".into(), "invalid YAML"),
        ("resources/r.yaml", "version:\u{a0}1\nhand_written: true".into(), "no-break space"),
        ("resources/My-Thing.yaml", String::new(), "did you mean `my_thing`?"),
        ("data_sources/d.yaml", String::new(), "did you mean `data-sources`?"),
        (
            "data-sources/d.yaml",
            "attributes: { a: { D, type: bool, optional: true, forces_replacement: true } }".into(),
            "for resources only",
        ),
        ("functions/f.yaml", "summary: s".into(), "lacks `returns`"),
        (
            "functions/f.yaml",
            "summary: s\nreturns: bool\nparameters: [&a { D, name: a, type: bool }, *a]".into(),
            "two parameters named `a`",
        ),
    ] {
        check_one_mistake(file, &keys, message);
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_rust() {
    let clean = "description: |\n  Café.\n  More.\nversion: 1\nexamples: [{ config: '' }]\nattributes:\n  a:\n    description: d\n    type: number\n    default: 1.5\n    sensitive: true\n";
    let rust = |text: &[u8]| {
        load(&[("resources/r.yaml", text)]).map(|providers| codegen::rust::files(&providers[0]))
    };
    for saved in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('é', "e\u{301}"),
        format!("# première\n---\n{}...\n", clean.replace("number\n", "number # naïve\n\n")),
        clean
            .replace(": 1\n", ": \"1\"\n")
            .replace("1.5", "'1.50'")
            .replace("true", "\"True\"")
            .replace("  a:", "  \"a\":"),
    ] {
        assert_eq!(rust(saved.as_bytes()).unwrap(), rust(clean.as_bytes()).unwrap(), "{saved}");
    }
    assert!(rust(b"description: Caf\xe9").unwrap_err().to_string().contains("UTF-8"));
}
