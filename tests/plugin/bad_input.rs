//! Each bad request gets a diagnostic, and the process goes on serving.

use anyhow::Result;
use plugin_proto::provider as proto;
use provider_runtime::{Type, Value};

use crate::client::{Client, Served, creation, encode, raw, stash, text_of};

async fn said(client: &mut Client, request: proto::PlanRequest) -> Result<String> {
    Ok(text_of(&client.plan_resource_change(request).await?.get_ref().diagnostics))
}

#[tokio::test]
async fn bad_values_and_names_get_a_diagnostic() -> Result<()> {
    let served = Served::start("value")?;
    let mut client = served.client().await?;
    for (request, cause) in [
        (creation("value_stash", raw(*b"\x81\xa5value")), "ends too soon"),
        (
            creation("value_stash", raw(*b"\x81\xa5value\xdd\xff\xff\xff\xff")),
            "a pair of a type and a value",
        ),
        (creation("value_stash", raw(*b"\xa7hunter2")), "expected a value of type object"),
        (creation("value_stash", raw(*b"\x80")), "lacks an attribute"),
        (creation("value_stash", raw(*b"\xd4\x00\x00")), "null or unknown"),
        (creation("value_nothing", raw(*b"\x80")), "has no resource type \"value_nothing\""),
    ] {
        let said_of_bad = said(&mut client, request).await?;
        assert!(said_of_bad.contains(cause) && !said_of_bad.contains("hunter2"), "{said_of_bad}");
        assert_eq!(said(&mut client, stash("a".into())).await?, "");
    }
    Ok(())
}

#[tokio::test]
async fn a_wrong_type_is_reported_with_its_path() -> Result<()> {
    let served = Served::start("null")?;
    let config = raw(*b"\x82\xa2id\xc0\xa8triggers\x81\xa1k\x01");
    let request =
        proto::ValidateRequest { type_name: "null_resource".into(), config, capabilities: None };
    let response = served.client().await?.validate_resource_config(request).await?.into_inner();
    let steps = response.diagnostics[0].attribute.iter().flat_map(|path| &path.steps);
    let steps: Vec<_> = steps.filter_map(|step| step.selector.clone()).collect();
    use proto::attribute_path::step::Selector::{Attribute, Key};
    assert_eq!(steps, [Attribute("triggers".into()), Key("k".into())]);
    Ok(())
}

#[tokio::test]
async fn provider_meta_may_be_absent_empty_or_null() -> Result<()> {
    let served = Served::start("value")?;
    let mut client = served.client().await?;
    for provider_meta in [None, raw([]), raw([0xc0]), raw([0x80])] {
        let request = proto::ReadDataRequest {
            type_name: "value_temp_dir".into(),
            config: raw(*b"\x81\xa4path\xc0"),
            provider_meta,
            capabilities: None,
        };
        let response = client.read_data_source(request).await?.into_inner();
        assert_eq!((response.diagnostics, response.state.is_some()), (vec![], true));
    }
    Ok(())
}

#[tokio::test]
async fn state_that_cannot_be_read_is_refused_with_its_cause() -> Result<()> {
    let served = Served::start("value")?;
    let json = |text: &'static str| proto::RawState { json: text.into(), ..Default::default() };
    let flatmap =
        proto::RawState { flatmap: [("id".into(), "1".into())].into(), ..Default::default() };
    for (version, state, cause) in [
        (2, json("{}"), "schema version 2"),
        (1, json("{"), "not valid JSON"),
        (0, flatmap, "0.11"),
    ] {
        let request =
            proto::UpgradeRequest { type_name: "value_stash".into(), version, state: Some(state) };
        let response = served.client().await?.upgrade_resource_state(request).await?.into_inner();
        assert!(
            text_of(&response.diagnostics).contains(cause) && response.state.is_none(),
            "{response:?}"
        );
    }
    Ok(())
}

#[tokio::test]
async fn functions_take_an_empty_value_as_null_and_refuse_bad_calls() -> Result<()> {
    let served = Served::start("value")?;
    let mut client = served.client().await?;
    let call = |name: &str, count| proto::CallRequest {
        name: name.into(),
        arguments: vec![Default::default(); count],
    };
    assert_eq!(client.call_function(call("is_known", 1)).await?.into_inner().result, raw([0xc3]));
    for (request, cause) in [
        (call("is_known", 0), "number of arguments"),
        (call("is_known", 2), "number of arguments"),
        (call("x", 1), "Unknown function"),
    ] {
        let error = client.call_function(request).await?.into_inner().error.unwrap_or_default();
        assert!(error.text.contains(cause), "{error:?}");
    }
    Ok(())
}

#[tokio::test]
async fn a_write_only_value_from_an_older_cli_is_refused() -> Result<()> {
    let served = Served::start("fixture")?;
    let nulls = ["content", "template", "wait_for", "fault", "size", "owner"]
        .map(|name| (name, Value::Null(Type::String)));
    let config =
        Value::object([("name", "a".into()), ("password", "b".into())].into_iter().chain(nulls));
    let request = proto::ValidateRequest {
        type_name: "fixture_file".into(),
        config: encode(&config, &config.ty()),
        capabilities: None,
    };
    let said = text_of(
        &served.client().await?.validate_resource_config(request).await?.get_ref().diagnostics,
    );
    assert!(said.contains("`password` needs Terraform or OpenTofu 1.11"), "{said}");
    Ok(())
}
