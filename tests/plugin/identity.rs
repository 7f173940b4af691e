//! Identities that only an older release, or a faulty one, would have stored.

use anyhow::Result;
use plugin_proto::provider::{
    ApplyRequest, Identity, Nothing, PlanRequest, RawState, UpgradeRequest,
};
use provider_runtime::{Type, Value};

use crate::client::{Served, creation, encode, json, text_of};

#[tokio::test]
async fn an_older_identity_keeps_the_parts_that_still_fit() -> Result<()> {
    let served = Served::start("fixture")?;
    let mut client = served.extension_client().await?;
    let upgrade = |version| UpgradeRequest {
        type_name: "fixture_file".into(),
        version,
        state: Some(RawState {
            json: r#"{"name": "a", "owner": [], "gone": 1}"#.into(),
            ..Default::default()
        }),
    };
    let upgraded = client.upgrade_resource_identity(upgrade(0)).await?.into_inner();
    let kept = Value::object([("name", "a".into()), ("owner", Value::Null(Type::String))]);
    assert_eq!(upgraded.identity, Some(Identity { value: encode(&kept, &kept.ty()) }));

    let refused = client.upgrade_resource_identity(upgrade(2)).await?.into_inner();
    assert!(text_of(&refused.diagnostics).contains("newer provider"));
    Ok(())
}

#[tokio::test]
async fn an_update_cannot_change_it() -> Result<()> {
    let served = Served::start("fixture")?;
    let mut client = served.client().await?;
    let record = json(r#"{"name": "a", "ttl": "1h", "rule": []}"#);
    let other = Some(Identity { value: json(r#"{"name": "b"}"#) });

    let plan = PlanRequest {
        prior_state: record.clone(),
        prior_identity: other.clone(),
        ..creation("fixture_record", record.clone())
    };
    let planned = client.plan_resource_change(plan).await?.into_inner();
    assert!(text_of(&planned.diagnostics).starts_with("Identity changed"));

    let apply = ApplyRequest {
        type_name: "fixture_record".into(),
        prior_state: record.clone(),
        planned_state: record.clone(),
        config: record,
        planned_identity: other,
        ..Default::default()
    };
    let applied = client.apply_resource_change(apply).await?.into_inner();
    assert!(text_of(&applied.diagnostics).starts_with("Identity changed"));
    assert!(applied.state.is_some(), "what was made is stored");
    Ok(())
}

#[tokio::test]
async fn the_shipped_providers_lack_these_calls() -> Result<()> {
    for provider in ["value", "null", "random", "time"] {
        let served = Served::start(provider)?;
        let answer =
            served.extension_client().await?.get_resource_identity_schemas(Nothing {}).await;
        assert_eq!(answer.err().map(|status| status.code()), Some(tonic::Code::Unimplemented));
    }
    Ok(())
}
