//! The keys that a provider for an API needs: formats, timeouts, wire names and reuse.

use codegen::model::{Mode, Provider};

use crate::keys::{RESOURCE, SIBLINGS, check_attributes, check_last_line};
use crate::{PAGE, load};

/// A provider with these files, each with a page unless it is `shared.yaml`.
fn provider(files: &[(&str, &str)]) -> Result<Provider, String> {
    let text = |(file, keys): &(&str, &str)| {
        let page = if *file == "shared.yaml" { "" } else { PAGE };
        page.to_owned() + &keys.replace("{ D,", "{ description: d,")
    };
    let texts: Vec<_> = files.iter().map(text).collect();
    let files: Vec<_> =
        files.iter().zip(&texts).map(|(file, text)| (file.0, text.as_bytes())).collect();
    load(&files).map(|mut providers| providers.remove(0)).map_err(|mistakes| mistakes.to_string())
}

#[test]
fn mistakes_with_formats_and_constraints() {
    let text = "type: string, optional: true";
    check_attributes(&[
        (&format!("{text}, format: jsn"), "did you mean `json`?"),
        ("type: number, optional: true, format: json", "not apply to the type number"),
        ("type: string, default: 1 day, format: duration", "the default breaks"),
        (&format!("{text}, none_of: []"), "`none_of` is empty"),
        ("type: string, default: a, none_of: [a]", "the default breaks"),
        ("type: set(string), optional: true, unique: true", "not apply to the type set(string)"),
        ("type: list(bool), default: [true, true], unique: true", "the default breaks"),
        ("type: list(bool), optional: true, keys: { pattern: a }", "not apply to the type list"),
        ("type: map(bool), optional: true, keys: { range: { min: 1 } }", "to the type string"),
        ("type: map(bool), computed: true, keys: { pattern: a }", "is for arguments"),
    ]);
}

#[test]
fn mistakes_with_other_levels() {
    let with =
        |keys: &str| format!("optional: true, attributes: {{ b: {{ D, type: bool, {keys} }} }}");
    check_attributes(&[
        (&with("optional: true, requires: [../txet]"), "did you mean `text`?"),
        (&with("optional: true, requires: [../../text]"), "leads out of the file"),
        (&with("optional: true, requires: [../text.x]"), "`text` has no nested attributes"),
        (&format!("{}, requires: [a.b]", with("computed: true")), "is read-only"),
        (&with("optional: true, requires: [text]"), "no attribute `text` here"),
    ]);
}

#[test]
fn mistakes_with_wire_names_and_matching() {
    let list =
        "optional: true, nesting: list, attributes: { b: { D, type: bool, optional: true } }";
    check_attributes(&[
        ("type: bool, optional: true, wire_name: text", "are both `text` on the wire"),
        ("type: bool, optional: true, wire_name: b, on_wire: false", "is not on the wire"),
        ("type: list(bool), optional: true, matched_by: b", "for a nested list or set"),
        (&format!("{list}, matched_by: b"), "that is required"),
    ]);
    check_last_line("provider.yaml", "wire_case: camelCase", "unknown word");
    check_last_line(
        RESOURCE,
        "moved_from: [{ type: x_a, attributes: {}, unless_set: [A] }]",
        "`a`?",
    );
}

#[test]
fn mistakes_with_timeouts() {
    for (file, keys, message) in [
        (RESOURCE, "timeouts: { create: 20 }", "expected a duration"),
        (RESOURCE, "timeouts: { create: 0s }", "above zero"),
        (RESOURCE, "timeouts: {}", "is empty"),
        (RESOURCE, "timeouts: { craete: 1m }", "did you mean `create`?"),
        (RESOURCE, "timeouts: { open: 1m }", "this resource has no `open`"),
        ("data-sources/d.yaml", "timeouts: { create: 1m }", "this data source has no `create`"),
        (RESOURCE, "blocks: { timeouts: { D, nesting: single } }\ntimeouts: { read: 1m }", "too"),
    ] {
        check_last_line(file, &format!("hand_written: true\n{keys}"), message);
    }
    check_last_line(RESOURCE, "timeouts: { read: 1m }", "add `hand_written: true`");
}

#[test]
fn wire_case_spells_every_name_that_has_no_other() {
    let keys = "attributes:
      ip_v4: { D, type: bool, optional: true }
      own_id: { D, type: bool, optional: true, wire_name: own_id }";
    for (case, spelled) in
        [("snake", "ip_v4"), ("camel", "ipV4"), ("pascal", "IpV4"), ("kebab", "ip-v4")]
    {
        let provider =
            provider(&[("provider.yaml", &format!("wire_case: {case}")), (RESOURCE, keys)]);
        let attributes = &provider.unwrap().definitions[0].body.attributes;
        let names: Vec<_> = attributes.iter().filter_map(|attribute| attribute.wire_name).collect();
        assert_eq!(names, [spelled, "own_id"]);
    }
}

#[test]
fn a_data_source_takes_what_the_api_could_answer_with() {
    let more = "  token: { D, type: string, optional: true, write_only: true }
  force: { D, type: bool, optional: true, on_wire: false }
timeouts: { read: 1m }";
    let resource = format!("{SIBLINGS}{more}");
    let with = |keys| provider(&[(RESOURCE, &resource), ("data-sources/d.yaml", keys)]);

    let own = "hand_written: true\nattributes_from: r\nattributes: { text: { D, type: string, required: true } }";
    let body = &with(own).unwrap().definitions[1].body;
    let found: Vec<_> =
        body.attributes.iter().map(|own| (own.name, own.mode, own.sensitive)).collect();
    let [ratio, reset] = ["ratio", "reset"].map(|name| (name, Mode::Computed, false));
    assert_eq!(
        found,
        [ratio, reset, ("secret", Mode::Computed, true), ("text", Mode::Required, false)]
    );

    assert!(
        with("hand_written: true\nattributes_from: p_r").unwrap_err().contains("no resource `p_r`")
    );
    assert!(with("attributes_from: r").unwrap_err().contains("add `hand_written: true`"));
}

#[test]
fn a_shared_nested_attribute_is_one_type_under_each_of_its_old_names() {
    let shared = "attributes:
      disk:
        description: d
        required: true
        forces_replacement: true
        attributes:
          size: { D, type: integer, default: 1, forces_replacement: true }
          mount: { D, optional: true, attributes: { path: { D, type: string, required: true } } }";
    let provider = provider(&[
        ("shared.yaml", shared),
        ("resources/a.yaml", "attributes: { boot: { use: disk } }"),
        (
            "resources/b.yaml",
            "attributes: { disks: { use: disk, nesting: list, sensitive: true } }",
        ),
        (
            "data-sources/c.yaml",
            "hand_written: true\nattributes: { disk: { use: disk, computed: true } }",
        ),
        ("data-sources/d.yaml", "attributes: { like: { use: disk } }"),
    ]);
    let files = codegen::rust::files(&provider.unwrap());
    let rust: String = files.iter().flat_map(|file| file.text.split_whitespace()).collect();
    for alias in ["ABoot", "BDisks", "CDisk", "DLike"] {
        assert!(rust.contains(&format!("pubtype{alias}=super::shared::SharedDisk;")), "{rust}");
        assert!(rust.contains(&format!("pubtype{alias}Mount=super::shared::SharedDiskMount;")));
    }
    assert!(rust.contains(r#"shown.field("path",&format_args!("(hidden)"))"#), "{rust}");
}
