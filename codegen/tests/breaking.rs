//! Two versions of a schema file in; every breaking change between them out.

use std::fs;

use codegen::model::Provider;

const PAGE: &str = "description: A thing.\nexamples: [{ config: '' }]\n";
const UNVERSIONED: &str = "its state changed with no new schema version; it is still 0";

/// A provider `p` with one file that has these keys. In them, `D` stands for a description.
fn load(file: &str, keys: &str) -> Vec<Provider> {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("schema/p");
    fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
    fs::write(folder.join("provider.yaml"), PAGE).unwrap();
    let keys = keys.replace("{ D,", "{ description: d,");
    fs::write(folder.join(file), format!("{PAGE}{keys}")).unwrap();
    codegen::load(root.path()).unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

#[track_caller]
fn check(file: &str, subject: &str, before: &str, after: &str, expected: &[&str]) {
    let found = codegen::breaking::changes(&load(file, before), &load(file, after));
    let expected: Vec<_> = expected.iter().map(|change| format!("{subject}: {change}")).collect();
    assert_eq!(found, expected);
}

#[track_caller]
fn check_resource(before: &str, after: &str, expected: &[&str]) {
    let [before, after] = [before, after].map(|keys| format!("hand_written: true\n{keys}"));
    check("resources/r.yaml", "resource p_r", &before, &after, expected);
}

/// Compares the keys of the attribute `a`, which has the optional strings `x` and `y` beside it.
#[track_caller]
fn check_attribute(before: &str, after: &str, expected: &[&str]) {
    check_resource(&with_a(before), &with_a(after), expected);
}

/// The same for an optional string.
#[track_caller]
fn check_argument(before: &str, after: &str, expected: &[&str]) {
    let [before, after] = [before, after].map(|keys| format!("{OPTIONAL}, {keys}"));
    check_attribute(&before, &after, expected);
}

#[track_caller]
fn check_rule(before: &str, after: &str, expected: &[&str]) {
    let [before, after] = [before, after].map(|keys| format!("type: string, rule: {{ {keys} }}"));
    check_attribute(&before, &after, expected);
}

#[track_caller]
fn check_function(before: &str, after: &str, expected: &[&str]) {
    let [before, after] = [before, after].map(|keys| format!("summary: s\n{keys}"));
    check("functions/f.yaml", "function f", &before, &after, expected);
}

const OPTIONAL: &str = "type: string, optional: true";

fn with(attributes: &str) -> String {
    format!("attributes: {{ x: {{ D, {OPTIONAL} }}, y: {{ D, {OPTIONAL} }}, {attributes} }}\n")
}

fn with_a(keys: &str) -> String {
    with(&format!("a: {{ D, {keys} }}"))
}

#[test]
fn removing_a_provider_or_any_kind_of_type() {
    let empty = load("provider.yaml", "");
    assert_eq!(codegen::breaking::changes(&empty, &[]), ["provider p: it was removed"]);
    for (file, keys, subject) in [
        ("resources/t.yaml", "", "resource p_t"),
        ("data-sources/t.yaml", "", "data source p_t"),
        ("ephemeral-resources/t.yaml", "", "ephemeral resource p_t"),
        ("actions/t.yaml", "", "action p_t"),
        ("functions/t.yaml", "summary: s\nreturns: bool", "function t"),
    ] {
        let provider = load(file, keys);
        let expected = format!("{subject}: it was removed");
        assert_eq!(codegen::breaking::changes(&provider, &empty), [expected]);
        assert!(codegen::breaking::changes(&empty, &provider).is_empty());
    }
}

#[test]
fn only_a_resource_has_state_to_lose() {
    let removed = "`a` was removed";
    let before = with_a(OPTIONAL);
    let after = with("");
    check_resource(&before, &after, &[removed, UNVERSIONED]);
    check_resource(&before, &format!("{after}version: 1"), &[removed]);
    check("data-sources/t.yaml", "data source p_t", &before, &after, &[removed]);
    check("ephemeral-resources/t.yaml", "ephemeral resource p_t", &before, &after, &[removed]);
    check("provider.yaml", "provider p", &before, &after, &[removed]);
    let meta = format!("meta: {{ a: {{ D, {OPTIONAL} }} }}");
    check("provider.yaml", "provider_meta p", &meta, "", &[removed]);
}

#[test]
fn schema_versions() {
    check_resource("version: 1", "", &["its schema version went down from 1 to 0"]);
    check_resource("", "version: 1", &[]);
    check_resource(
        "version: 1\nupgrade: hand_written",
        "version: 1",
        &["it lost its hand-written upgrade, which older state needs"],
    );
}

#[test]
fn a_new_type_needs_a_new_version_and_an_upgrade() {
    let retyped = "`a` changed type from string to list(string)";
    let needs_upgrade =
        "stored state has `a` in its old type; convert it with `upgrade: hand_written`";
    let before = with_a(OPTIONAL);
    let after = with_a("type: list(string), optional: true");
    check_resource(&before, &after, &[retyped, UNVERSIONED]);
    check_resource(&before, &format!("{after}version: 1"), &[retyped, needs_upgrade]);
    check_resource(&before, &format!("{after}version: 1\nupgrade: hand_written"), &[retyped]);
}

#[test]
fn renames() {
    let renamed = "`a` was renamed to `b`: state follows, configurations do not";
    let b = |keys: &str| with(&format!("b: {{ D, optional: true, {keys} }}")) + "version: 1";
    let from_a = "renamed: [{ from: a, in_version: 1 }]";
    let as_string = b(&format!("type: string, {from_a}"));
    check_resource(&with_a(OPTIONAL), &as_string, &[renamed]);
    check_resource(
        &with_a(OPTIONAL),
        &b(&format!("type: bool, {from_a}")),
        &[renamed, "stored state has `a` in its old type; convert it with `upgrade: hand_written`"],
    );
    check_resource(
        &as_string,
        &b("type: string"),
        &["`b` lost a former name, which older state has"],
    );
}

#[test]
fn imports_and_moves() {
    check_resource("import: { example_id: x }", "", &["it can no longer be imported"]);
    let from_version = |version: u32| format!("moved_from: [{{ type: o_t, version: {version} }}]");
    check_resource(&from_version(1), "", &["it no longer takes state from o_t"]);
    check_resource(
        &from_version(1),
        &from_version(0),
        &["it no longer takes state from version 1 of o_t"],
    );
    check_resource(&from_version(1), &from_version(2), &[]);
}

#[test]
fn new_attributes_and_blocks() {
    let required = ["`a` is new and required"];
    check_resource(&with(""), &with_a("type: bool, required: true"), &required);
    check_resource("", "blocks: { a: { D, nesting: list, length: { min: 1 } } }", &required);
    check_resource(&with(""), &with_a(OPTIONAL), &[]);
    check_resource("", "blocks: { a: { D, nesting: list } }", &[]);
}

#[test]
fn groups() {
    let exactly_one = with("") + "exactly_one_of: [[x, y]]";
    let at_least_one = with("") + "at_least_one_of: [[x, y]]";
    check_resource(&with(""), &exactly_one, &["exactly one of `x`, `y` must now be set"]);
    check_resource(&with(""), &at_least_one, &["at least one of `x`, `y` must now be set"]);
    check_resource(&exactly_one, &at_least_one, &[]);
    check_resource(&exactly_one, &(with_a(OPTIONAL) + "exactly_one_of: [[x, y, a]]"), &[]);
}

#[test]
fn who_sets_an_attribute() {
    check_attribute(OPTIONAL, "type: string, required: true", &["`a` became required"]);
    check_attribute(OPTIONAL, "type: string, computed: true", &["`a` became read-only"]);
    check_argument("computed: true", "", &["`a` is no longer computed"]);
    check_argument("default: p", "default: q", &["`a` has another default"]);
    check_attribute("type: string, required: true", "type: string, default: p", &[]);
}

#[test]
fn secrecy() {
    let sensitive = "`a` became sensitive, which outputs and for_each refuse";
    check_argument("", "sensitive: true", &[sensitive]);
    check_argument("sensitive: true", "", &[]);
    check_argument("", "write_only: true", &["`a` became write-only"]);
}

#[test]
fn constraints() {
    check_argument("one_of: [p, q]", "one_of: [p]", &["`a` has a tighter `one_of`"]);
    check_argument(
        "length: { max: 2 }",
        "length: { min: 1, max: 2 }",
        &["`a` has a tighter `length`"],
    );
    check_argument("pattern: p", "pattern: q", &["`a` has a tighter `pattern`"]);
    check_argument("", "requires: [x]", &["`a` has a tighter `requires`"]);
    check_argument("", "conflicts_with: [x]", &["`a` has a tighter `conflicts_with`"]);
    check_attribute(
        "type: number, optional: true, range: { min: 1 }",
        "type: number, optional: true, range: { min: 2 }",
        &["`a` has a tighter `range`"],
    );
    check_argument(
        "length: { min: 1, max: 2 }, one_of: [p]",
        "length: { max: 3 }, one_of: [p, q], deprecated: d",
        &[],
    );
}

#[test]
fn nested_attributes() {
    let nested = |keys: &str| format!("optional: true, attributes: {{ b: {{ D, {keys} }} }}");
    check_attribute(
        &nested(OPTIONAL),
        &nested("type: string, required: true"),
        &["`a.b` became required"],
    );
    check_attribute(
        "type: 'object({ b = string })', optional: true",
        &nested(OPTIONAL),
        &["`a` is written in another way now"],
    );
}

#[test]
fn replacement() {
    check_argument("", "forces_replacement: true", &["`a` now forces replacement"]);
    check_argument("forces_replacement: true", "", &[]);
}

#[test]
fn what_an_update_keeps() {
    let stable = ["`a` has another `stable`, so updates plan it differently"];
    check_argument("computed: true, stable: true", "computed: true", &stable);
    check_argument("computed: true", "computed: true, stable: true", &stable);

    let afresh = ["`a` has another `starts_afresh`, so other values are kept when it changes"];
    let memory = |keys: &str| {
        with(&format!(
            "a: {{ D, {OPTIONAL}, {keys} }}, m: {{ D, type: string, rule: {{ latest: x }} }}"
        ))
    };
    check_resource(&memory("starts_afresh: true"), &memory(""), &afresh);
    check_resource(&memory(""), &memory("starts_afresh: true"), &afresh);
    let by_hand = memory("").replace("rule: { latest: x }", "computed: true");
    check_resource(&memory("starts_afresh: true"), &by_hand, &[]);
}

#[test]
fn rules() {
    let renew = ["`a` has another `renew`, so it changes in other runs"];
    check_rule("generate: random_id", "generate: random_id, renew: always", &renew);
    check_rule("copy: x", "copy: x, renew: { on_change: [x, y] }", &renew);
    check_rule(
        "copy: x, renew: { on_change: [x, y] }",
        "copy: x, renew: { on_change: [y, x] }",
        &[],
    );
    check_rule("copy: x", "copy: y", &["`a` is filled by another rule"]);
    check_rule("copy: x", "copy: x, known: after_apply", &["`a` is no longer known at plan"]);
    check_rule(
        "copy: x, known: after_apply",
        "copy: x",
        &["`a` is now known at plan, so what reads it no longer waits for apply"],
    );
}

#[test]
fn what_a_plan_knows_of_an_unknown() {
    let computed = |keys: &str| format!("type: string, computed: true, {keys}");
    check_attribute(
        &computed("never_null: true"),
        &computed(""),
        &["`a` is no longer known not to be null, which a count may rely on"],
    );
    check_attribute(
        &computed("prefix: p-"),
        &computed("prefix: q-"),
        &["`a` no longer has the same prefix at plan"],
    );
    check_attribute(&computed(""), &computed("never_null: true, prefix: p-"), &[]);
}

#[test]
fn functions() {
    let taking = |keys: &str| format!("returns: bool\nparameters: [{{ D, name: a, {keys} }}]");
    let variadic = |ty: &str| format!("returns: bool\nvariadic: {{ D, name: a, type: {ty} }}");
    check_function(
        "returns: bool",
        "returns: string",
        &["its result changed type from bool to string"],
    );

    let count = ["it takes another number of arguments"];
    check_function("returns: bool", &taking("type: bool"), &count);
    check_function(&variadic("bool"), "returns: bool", &count);
    check_function("returns: bool", &variadic("bool"), &[]);

    let whole = ["`a` now takes only whole numbers"];
    check_function(&taking("type: number"), &taking("type: integer"), &whole);
    check_function(&taking("type: integer"), &taking("type: number"), &[]);
    check_function(
        &variadic("bool"),
        &variadic("string"),
        &["`a` changed type from bool to string"],
    );

    let stricter = ["`a` no longer takes a null or an unknown"];
    check_function(&taking("type: bool, allow_null: true"), &taking("type: bool"), &stricter);
    check_function(&taking("type: bool, allow_unknown: true"), &taking("type: bool"), &stricter);
}

#[test]
fn formats_and_the_constraints_on_lists_and_keys() {
    check_argument("", "format: json", &["`a` has a tighter `format`"]);
    let lost = "`a` lost its `format`, so another spelling is a change again";
    check_argument("format: json", "", &[lost]);
    check_attribute(
        "type: string, computed: true",
        "type: string, computed: true, format: json",
        &[],
    );
    check_argument("none_of: [a, b]", "none_of: [b]", &[]);
    check_argument("none_of: [b]", "none_of: [a, b]", &["`a` has a tighter `none_of`"]);
    check_argument("", "wire_name: other", &[]);

    let list = "type: list(string), optional: true";
    check_attribute(list, &format!("{list}, unique: true"), &["`a` has a tighter `unique`"]);
    let keys =
        |max| format!("type: map(bool), optional: true, keys: {{ length: {{ max: {max} }} }}");
    check_attribute(&keys(2), &keys(3), &[]);
    check_attribute(&keys(3), &keys(2), &["`a` has a tighter `keys`"]);
}

#[test]
fn matching_timeouts_and_groups_across_levels() {
    let list =
        "optional: true, nesting: list, attributes: { b: { D, type: bool, required: true } }";
    let matched = format!("{list}, matched_by: b");
    check_attribute(list, &matched, &[]);
    check_attribute(
        &matched,
        list,
        &["`a` has another `matched_by`, so updates plan it differently"],
    );

    check_resource("timeouts: { read: 1m }", "timeouts: { read: 60s, create: 1s }", &[]);
    let shorter = "its default timeout for `read` is shorter";
    check_resource("timeouts: { read: 1m }", "timeouts: { read: 59s }", &[shorter]);

    let grouped = with_a(list) + "exactly_one_of: [[x, a.b]]";
    check_resource(&grouped, &grouped, &[]);
    check_resource(&with_a(list), &grouped, &["exactly one of `x`, `a.b` must now be set"]);
}

#[test]
fn an_identity_may_only_gain_optional_parts_under_a_new_version() {
    let keys = |identity: &str| format!("{}identity: {{ {identity} }}", with(""));
    let before = keys("required: [x], version: 1");
    check_resource(&with(""), &before, &[]);
    check_resource(&before, &with(""), &["it lost its identity"]);
    for (after, expected) in [
        ("optional: [x], version: 1", &[][..]),
        ("required: [x], optional: [y], version: 2", &[]),
        ("required: [x]", &["its identity's version went down from 1 to 0"]),
        (
            "required: [x], optional: [y], version: 1",
            &["its identity changed with no new version; it is still 1"],
        ),
        (
            "required: [y], version: 2",
            &["`x` is no longer in its identity", "an import by identity must now give `y`"],
        ),
    ] {
        check_resource(&before, &keys(after), expected);
    }
}

#[test]
fn unknown_settings_may_only_let_more_plans_pass() {
    for (before, after, expected) in [
        ("accept", "refuse", &["it is no longer configured while a setting is unknown"][..]),
        ("keep_state", "refuse", &["it no longer keeps the state while a setting is unknown"]),
        ("refuse", "keep_state", &[]),
    ] {
        let [before, after] = [before, after].map(|word| format!("unknown_settings: {word}"));
        check("provider.yaml", "provider p", &before, &after, expected);
    }
}

#[test]
fn the_arguments_of_an_action_are_compared() {
    let after = with_a("type: string, required: true");
    check("actions/t.yaml", "action p_t", &with(""), &after, &["`a` is new and required"]);
}
