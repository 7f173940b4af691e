//! A set that a CLI would need hours to apply, since it compares each element with every other.

use anyhow::Result;
use plugin_proto::provider::{ApplyRequest, PlanRequest, RawState, UpgradeRequest};
use provider_runtime::wire::json;
use provider_runtime::{Type, Value};

use crate::client::{Served, creation, encode};

#[tokio::test]
async fn a_set_of_100_000_is_applied_stored_and_planned_again_unchanged() -> Result<()> {
    let type_name = "value_promise";
    let ty = Type::object([("value", Type::Dynamic), ("result", Type::Dynamic)]);
    let set =
        Value::set(Type::String, (0..100_000).map(|index| format!("e{index}").as_str().into()));
    let promise = |result| Value::object([("value", set.clone()), ("result", result)]);
    let config = encode(&promise(Value::Null(Type::Dynamic)), &ty);
    let kept = promise(set.clone());
    let served = Served::start("value")?;
    let mut client = served.client().await?.max_decoding_message_size(usize::MAX);

    let create = creation(type_name, config.clone());
    let planned_state =
        client.plan_resource_change(create.clone()).await?.into_inner().planned_state;
    let apply =
        ApplyRequest { type_name: type_name.into(), planned_state, config, ..Default::default() };
    let applied = client.apply_resource_change(apply).await?.into_inner().state;
    // `assert_eq!` would print megabytes.
    assert!(applied == encode(&kept, &ty), "the result is not the value");

    let stored = RawState { json: json::encode(&kept, &ty)?.into(), ..Default::default() };
    let load = UpgradeRequest { type_name: type_name.into(), version: 1, state: Some(stored) };
    let prior_state = client.upgrade_resource_state(load).await?.into_inner().state;
    let again = PlanRequest { proposed_state: prior_state.clone(), prior_state, ..create };
    let planned_again = client.plan_resource_change(again).await?.into_inner().planned_state;
    assert!(planned_again == applied, "the second plan shows a change");
    Ok(())
}
