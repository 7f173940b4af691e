//! The answer in the plan file, as Terraform 1.16 carries it, going by its source:
//! planned in one process and again in another.

use anyhow::Result;
use plugin_proto::provider::{ClientCapabilities, PlanRequest, PlanResponse};
use provider_runtime::wire::msgpack;
use provider_runtime::{Type, Value};

use crate::client::{Served, creation, encode, text_of};

fn ty() -> Type {
    let dynamic = ["value", "proposed_unknown"].map(|name| (name, Type::Dynamic));
    Type::object([("guid_seed", Type::String), ("result", Type::Bool)].into_iter().chain(dynamic))
}

fn request(value: Value, proposed_unknown: Value) -> PlanRequest {
    let fixed = [("guid_seed", "same".into()), ("result", Value::Null(Type::Bool))];
    let config = Value::object(
        [("value", value), ("proposed_unknown", proposed_unknown)].into_iter().chain(fixed),
    );
    let capabilities =
        Some(ClientCapabilities { store_planned_private: true, ..Default::default() });
    PlanRequest { capabilities, ..creation("value_is_known", encode(&config, &ty())) }
}

fn result(response: &PlanResponse) -> Value {
    assert_eq!(response.diagnostics, []);
    let planned =
        msgpack::decode(&response.planned_state.as_ref().unwrap().msgpack, &ty()).unwrap();
    planned.as_object().unwrap()["result"].clone()
}

#[tokio::test]
async fn answers_reach_another_process_with_no_file_and_one_seed() -> Result<()> {
    let planning = Served::start("value")?;
    let applying = Served::start("value")?;
    let mut planner = planning.client().await?;
    let mut applier = applying.client().await?;
    for (value, known) in [(Value::unknown(Type::String), false), ("a".into(), true)] {
        let first = planner
            .plan_resource_change(request(value, Value::unknown(Type::Bool)))
            .await?
            .into_inner();
        assert_eq!(result(&first), known.into());

        let again = PlanRequest {
            planned_private: first.planned_private,
            ..request("a".into(), true.into())
        };
        let second = applier.plan_resource_change(again).await?.into_inner();
        assert_eq!(result(&second), known.into());

        let replacement = PlanRequest {
            prior_private: second.planned_private,
            ..request("a".into(), true.into())
        };
        assert_eq!(
            result(applier.plan_resource_change(replacement).await?.get_ref()),
            known.into()
        );
    }
    assert!(!planning.folder.path().join(".terraform").exists());
    Ok(())
}

#[tokio::test]
async fn missing_or_damaged_bytes_are_an_error() -> Result<()> {
    let served = Served::start("value")?;
    for (bytes, cause) in [("", "holds no answer"), ("{\"ver", "is damaged")] {
        let again =
            PlanRequest { planned_private: bytes.into(), ..request("a".into(), true.into()) };
        let said = text_of(
            &served.client().await?.plan_resource_change(again).await?.get_ref().diagnostics,
        );
        assert!(said.contains(cause) && said.contains("value_unknown_proposer"), "{said}");
    }
    Ok(())
}
