use anyhow::Result;
use codegen::model::{Mode, Provider};
use serde_json::{Value, json};
use toolbox::files;

use super::{convert, listing};

fn listing_of(provider: &Value) -> String {
    json!({ "format_version": "1.0", "provider_schemas": { "a.test/b/theirs": provider } })
        .to_string()
}

/// The model of what is written for a provider, and the list of what was left out.
fn converted(provider: &Value) -> Result<(Provider, String)> {
    let root = tempfile::tempdir()?;
    for file in convert("ours", listing::parse(&listing_of(provider), "ours")?).files {
        files::write(&root.path().join(file.path), file.text)?;
    }
    let model = codegen::load(root.path())?.remove(0);
    docs_gen::files(&model).map_err(anyhow::Error::msg)?;
    let left_out = std::fs::read_to_string(root.path().join("schema/ours/left-out.txt"));
    Ok((model, left_out.unwrap_or_default()))
}

fn with_resource(block: Value) -> Value {
    json!({ "resource_schemas": { "theirs_a": { "block": block } } })
}

#[test]
fn descriptions_stay_text() -> Result<()> {
    for text in [
        "null",
        "true",
        "a: b # c",
        "- *d &e !f",
        "\"g\" \\n 'h'\n\n  i\r\nj\tk",
        "{{shared}} \\{{ shared }} {{ a.b }} $0",
        "%PROVIDER% é \u{7f}\u{85}\u{2028}\u{feff}\0 😀",
        "a\nrule: { constant: 1 }",
    ] {
        let attribute = json!({ "type": "string", "optional": true, "description": text });
        let block = json!({ "description": text, "attributes": { "null": attribute } });
        let (model, _) = converted(&with_resource(block))?;
        let resource = &model.definitions[0];
        let text = text.replace(['\r', '\0', '\u{7f}', '\u{85}'], "");
        assert_eq!(resource.header.description, text);
        assert_eq!(resource.body.attributes[0].description, text);
    }
    Ok(())
}

#[test]
fn what_cannot_be_said_is_listed_and_the_rest_is_kept() -> Result<()> {
    let plain = json!({ "type": "string", "optional": true });
    let either = json!({ "type": "string", "optional": true, "computed": true });
    let mut deep = json!({ "attributes": { "leaf": plain } });
    for _ in 0..16 {
        let block = json!({ "nesting_mode": "list", "max_items": 1, "block": deep });
        deep = json!({ "block_types": { "d": block } });
    }
    let mut provider = with_resource(json!({
        "attributes": {
            "kept": either,
            "Upper": plain,
            "count": plain,
            "huge": { "type": "string", "optional": true, "description": "x".repeat(500_000) },
            "odd": { "type": ["object", { "a = bool, b": "string" }], "optional": true },
            "out": { "computed": true, "nested_type": { "nesting_mode": "list", "attributes": { "x": plain } } },
            "void": { "optional": true, "nested_type": { "nesting_mode": "single" } },
        },
        "block_types": {
            "d": deep["block_types"]["d"],
            "set": { "nesting_mode": "set", "min_items": 2, "block": { "attributes": {
                "any": { "type": "dynamic", "optional": true },
                "either": either,
                "secret": { "type": "string", "optional": true, "write_only": true },
            }}},
        },
    }));
    provider["provider"] = json!({ "block": { "attributes": { "region": either } } });
    provider["data_source_schemas"] =
        json!({ "theirs": {}, "theirs_../x": {}, "theirs_b": { "version": 1 } });
    provider["functions"] =
        json!({ "f": { "return_type": "bool", "parameters": [{ "type": "bool" }] } });
    provider["state_store_schemas"] = json!({ "theirs_bucket": {} });

    let (model, left_out) = converted(&provider)?;
    let places: Vec<_> = left_out.lines().filter_map(|line| line.strip_prefix("  ")).collect();
    let too_deep = format!("resource ours_a{}", ".d".repeat(16));
    assert_eq!(
        places,
        [
            "resource ours_a.Upper",
            "resource ours_a.count",
            "data source theirs",
            "data source theirs_../x",
            "resource ours_a.odd",
            "resource ours_a.set.any",
            &too_deep,
            "resource ours_a.huge",
            "resource ours_a.set.secret",
            "provider ours.region",
            "resource ours_a.out.x",
            "function f, parameter 1",
            "data source ours_b",
            "theirs_bucket",
        ]
    );
    let kept = &model.definitions[0].body.attributes;
    let names: Vec<_> = kept.iter().map(|attribute| attribute.name).collect();
    assert_eq!(names, ["d", "kept", "out", "set", "void"]);
    assert_eq!((kept[1].mode, kept[3].mode), (Mode::OptionalComputed, Mode::Required));
    Ok(())
}

#[test]
fn an_identity_keeps_the_parts_that_are_attributes_and_a_list_needs_one() -> Result<()> {
    let needed = json!({ "type": "string", "required_for_import": true });
    let spare = json!({ "type": "string", "optional_for_import": true });
    let text = json!({ "type": "string", "required": true });
    let schema = json!({ "block": { "attributes": { "null": text, "zone": text } } });
    let (model, left_out) = converted(&json!({
        "resource_schemas": { "theirs_a": schema, "theirs_b": schema },
        "list_resource_schemas": { "theirs_a": schema, "theirs_b": schema },
        "action_schemas": { "theirs_a": schema },
        "resource_identity_schemas": {
            "theirs_a": { "attributes": { "null": needed, "zone": spare, "account": spare } },
            "theirs_b": { "attributes": { "zone": needed, "account": needed } },
        },
    }))?;
    let places: Vec<_> = left_out.lines().filter_map(|line| line.strip_prefix("  ")).collect();
    assert_eq!(places, ["resource ours_a.account", "resource ours_b", "list resource theirs_b"]);
    let kinds: Vec<_> = model.definitions.iter().map(|own| own.header.kind.to_string()).collect();
    assert_eq!(kinds, ["resource", "resource", "list resource", "action"]);
    let identity = model.definitions[0].identity.as_ref();
    let kept = identity.map(|own| (own.required.clone(), own.optional.clone(), own.version));
    assert_eq!(kept, Some((vec!["null"], vec!["zone"], 1)));
    Ok(())
}

#[test]
fn a_listing_opens_as_shells_save_it() -> Result<()> {
    let text = listing_of(&with_resource(json!({ "description": "é" }))) + "\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = tempfile::NamedTempFile::new()?;
    for bytes in [text.as_bytes(), marked.as_bytes(), &utf16] {
        files::write(file.path(), bytes)?;
        let provider = listing::read(file.path(), "ours")?;
        assert_eq!(provider.resource_schemas["theirs_a"].block.description, "é");
    }
    Ok(())
}

#[test]
fn a_listing_past_the_limit_is_refused() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    file.as_file().set_len((256 << 20) + 1)?;
    assert!(
        listing::read(file.path(), "ours").is_err_and(|why| why.to_string().contains("256 MiB"))
    );
    Ok(())
}

#[test]
fn another_file_is_refused_with_its_cause() {
    let two = r#"{"format_version":"1.0","provider_schemas":{"a/b/c":{},"a/b/d":{}}}"#;
    assert!(listing::parse(two, "d").is_ok());
    for (text, cause) in [
        (two, "a/b/c, a/b/d, and exactly one"),
        (r#"{"format_version":"1.0"}"#, "lists no provider"),
        (r#"{"format_version":"2.0"}"#, "only 1.x"),
        (r#"{"version":4}"#, "not the output of"),
        ("", "not the output of"),
    ] {
        let refusal = listing::parse(text, "ours").err().map(|error| error.to_string());
        assert!(refusal.is_some_and(|refusal| refusal.contains(cause)), "{cause}");
    }
}
