//! Unknown settings, with a CLI that allows deferral. No stable release does.

use anyhow::Result;
use plugin_proto::provider::deferred::Reason;
use plugin_proto::provider::{
    ActionRequest, ClientCapabilities, ConfigureRequest, Deferred, ImportRequest, OpenRequest,
    PlanRequest, ReadDataRequest, ReadRequest,
};
use provider_runtime::{Type, Value};

use crate::client::{Client, Served, creation, encode, json, text_of};

const RECORD: &str = r#"{"name": "a", "ttl": "1h", "rule": []}"#;
const DEFERRED: Option<Deferred> = Some(Deferred { reason: Reason::UnknownSettings as i32 });
const ALLOWED: Option<ClientCapabilities> = Some(ClientCapabilities {
    deferral_allowed: true,
    write_only_attributes_allowed: false,
    store_planned_private: false,
});

/// The fixture's `configure` needs the token, and does without the folder.
async fn with_unknown(setting: &str, served: &Served) -> Result<Client> {
    let value = |name| if name == setting { Value::unknown(Type::String) } else { "a".into() };
    let settings = Value::object(["folder", "token"].map(|name| (name, value(name))));
    let mut client = served.client().await?;
    let request = ConfigureRequest { config: encode(&settings, &settings.ty()) };
    assert_eq!(client.configure_provider(request).await?.get_ref().diagnostics, []);
    Ok(client)
}

fn read(capabilities: Option<ClientCapabilities>) -> ReadRequest {
    let type_name = "fixture_record".into();
    ReadRequest { type_name, state: json(RECORD), capabilities, ..Default::default() }
}

fn import(capabilities: Option<ClientCapabilities>) -> ImportRequest {
    let type_name = "fixture_record".into();
    ImportRequest { type_name, id: "a".into(), capabilities, identity: None }
}

#[tokio::test]
async fn every_call_of_a_plan_is_deferred() -> Result<()> {
    let served = Served::start("fixture")?;
    let mut client = with_unknown("token", &served).await?;
    let capabilities = ALLOWED;

    let kept = client.read_resource(read(ALLOWED)).await?.into_inner();
    assert_eq!((kept.deferred, kept.diagnostics, kept.state), (DEFERRED, vec![], json(RECORD)));

    let create = PlanRequest { capabilities, ..creation("fixture_record", json(RECORD)) };
    let replace =
        PlanRequest { prior_state: json(&RECORD.replace("\"a\"", "\"b\"")), ..create.clone() };
    let destroy = PlanRequest { proposed_state: None, config: None, ..replace.clone() };
    for request in [create, replace, destroy] {
        let plan = client.plan_resource_change(request).await?.into_inner();
        assert_eq!((plan.deferred, plan.diagnostics), (DEFERRED, vec![]));
        assert!(plan.planned_state.is_some());
    }

    let imported = client.import_resource_state(import(ALLOWED)).await?.into_inner();
    assert_eq!((imported.deferred, imported.diagnostics), (DEFERRED, vec![]));

    let config = json(r#"{"name": "a"}"#);
    let type_name = "fixture_file".into();
    let request =
        ReadDataRequest { type_name, config: config.clone(), capabilities, provider_meta: None };
    let data = client.read_data_source(request).await?.into_inner();
    assert_eq!((data.deferred, data.diagnostics), (DEFERRED, vec![]));

    let request =
        OpenRequest { type_name: "fixture_lease".into(), config: config.clone(), capabilities };
    let opened = client.open_ephemeral_resource(request).await?.into_inner();
    assert_eq!((opened.deferred, opened.diagnostics), (DEFERRED, vec![]));

    let request = ActionRequest { type_name: "fixture_append".into(), config, capabilities };
    let action = served.extension_client().await?.plan_action(request).await?.into_inner();
    assert_eq!((action.deferred, action.diagnostics), (DEFERRED, vec![]));
    Ok(())
}

#[tokio::test]
async fn without_deferral_only_the_first_refresh_speaks_and_nothing_is_imported() -> Result<()> {
    let served = Served::start("fixture")?;
    let mut client = with_unknown("token", &served).await?;
    for messages in [1, 0] {
        let kept = client.read_resource(read(None)).await?.into_inner();
        assert_eq!((kept.deferred, kept.diagnostics.len()), (None, messages));
        assert!(kept.identity.is_some(), "the instance is not gone");
    }
    let imported = client.import_resource_state(import(None)).await?.into_inner();
    assert!(text_of(&imported.diagnostics).contains("`token` will be known only after apply"));
    Ok(())
}

#[tokio::test]
async fn a_provider_that_does_without_the_setting_works_on() -> Result<()> {
    let served = Served::start("fixture")?;
    let mut client = with_unknown("folder", &served).await?;
    let gone = client.read_resource(read(ALLOWED)).await?.into_inner();
    assert_eq!((gone.deferred, gone.diagnostics, gone.identity), (None, vec![], None));
    Ok(())
}
