//! Each limit that the manual states, from both sides.

use crate::{PAGE, check_one_mistake, load, load_file};

const FILE: &str = "resources/r.yaml";
const MIB: usize = 1 << 20;

/// `keys` writes a file of the given size, which loads at `limit` and is refused just past it.
#[track_caller]
fn check_limit(limit: usize, keys: impl Fn(usize) -> String, message: &str) {
    if let Err(mistakes) = load_file(FILE, &keys(limit)) {
        panic!("refused at the limit: {mistakes}");
    }
    check_one_mistake(FILE, &keys(limit + 1), message);
}

fn attribute(keys: &str) -> String {
    format!("attributes: {{ a: {{ D, {keys} }} }}")
}

#[test]
fn a_file_holds_one_mebibyte() {
    check_limit(MIB, |bytes| "#".repeat(bytes - PAGE.len()), "larger than 1 MiB");
}

#[test]
fn yaml_nests_32_levels() {
    // The default itself is three levels down.
    let nested = |depth: usize| {
        let default = "[".repeat(depth - 2) + &"]".repeat(depth - 2);
        attribute(&format!("type: dynamic, default: {default}"))
    };
    check_limit(32, nested, "more than 32 levels");
}

#[test]
fn anchors_and_aliases_copy_one_mebibyte() {
    // The anchor counts as a copy, and each copy weighs one more than its text.
    let copies = |count: usize| {
        let list = format!("[&x {}{}]", "x".repeat(1023), ", *x".repeat(count - 1));
        attribute(&format!("type: dynamic, default: {list}"))
    };
    check_limit(MIB / 1024, copies, "copy more than 1 MiB");

    let laughs = (1..12)
        .map(|level| format!("k{level}: &k{level} [{}]\n", format!("*k{},", level - 1).repeat(9)));
    let laughs = format!("k0: &k0 ha\n{}", laughs.collect::<String>());
    check_one_mistake(FILE, &laughs, "copy more than 1 MiB");
    check_one_mistake(FILE, "version: &a [*a]", "inside its own anchor");
}

#[test]
fn a_file_takes_one_mebibyte_of_shared_text() {
    let shared = format!("text: {{ x: {} }}", "x".repeat(1023));
    let taking = |count: usize| {
        let file = format!("{PAGE}sections: [{{ title: t, text: '{}' }}]", "{{x}}".repeat(count));
        load(&[("shared.yaml", shared.as_bytes()), (FILE, file.as_bytes())])
    };
    assert!(taking(MIB / 1024).is_ok());
    let said = taking(MIB / 1024 + 1).unwrap_err().to_string();
    assert!(said.contains("takes more than 1 MiB from shared.yaml"), "{said}");
}

#[test]
fn a_type_nests_8_levels() {
    let nested = |depth: usize| {
        let ty = format!("{}bool{}", "list(".repeat(depth), ")".repeat(depth));
        attribute(&format!("optional: true, type: {ty}"))
    };
    check_limit(8, nested, "more than 8 levels");
    check_one_mistake(FILE, &nested(10_000), "more than 8 levels");
}

#[test]
fn a_type_with_objects_nests_32_levels() {
    let nested = |depth: usize| {
        let ty = format!("{}bool{}", "object({ a = ".repeat(depth), " })".repeat(depth));
        attribute(&format!("optional: true, type: '{ty}'"))
    };
    check_limit(32, nested, "32 in all");
}

#[test]
fn a_list_holds_100_items_unless_they_are_values() {
    let sections = |count| format!("sections: [{}]", "{ title: t, text: t },".repeat(count));
    check_limit(100, sections, "more than 100 items");
    let choices =
        attribute(&format!("type: string, optional: true, one_of: [{}]", "a,".repeat(101)));
    assert!(load_file(FILE, &choices).is_ok());
}

#[test]
fn a_name_has_100_characters() {
    let named = |length| {
        format!("attributes: {{ {}: {{ D, type: bool, optional: true }} }}", "a".repeat(length))
    };
    check_limit(100, named, "longer than 100 characters");
}

#[test]
fn a_number_has_150_digits() {
    let number = |digits| attribute(&format!("type: number, default: {}", "7".repeat(digits)));
    check_limit(150, number, "at most 150 digits");
}

#[test]
fn a_prefix_has_256_bytes() {
    let prefixed = |bytes| {
        attribute(&format!(
            "type: string, rule: {{ generate: token }}, prefix: {}",
            "a".repeat(bytes)
        ))
    };
    check_limit(256, prefixed, "longer than 256 bytes");
}

#[test]
fn one_run_shows_200_mistakes() {
    let keys: String = (0..201).map(|number| format!("stray{number}: 1\n")).collect();
    let said = load_file(FILE, &keys).unwrap_err().to_string();
    assert_eq!(said.matches("error: unknown key").count(), 200);
    assert!(said.ends_with("201 mistakes in the schema files; the first 200 are shown"));
}
