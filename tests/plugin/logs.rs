//! What a log line says about the request that it belongs to.

use anyhow::Result;
use plugin_proto::provider::{ApplyRequest, DynamicValue};
use serde_json::Value;

use crate::client::Served;

#[tokio::test]
async fn a_line_of_behaviour_has_its_type_its_call_and_the_id_of_its_request() -> Result<()> {
    let served = Served::start_with("sh".as_ref(), |shell| {
        shell.args(["-c", r#"exec "$0" 2>log"#]).arg(&acceptance::binary("fixture").path);
        shell.env("TF_LOG_PROVIDER", "debug");
    })?;
    let mut client = served.client().await?;
    let json = r#"{"name": "a", "ttl": "1h", "rule": []}"#;
    let record = Some(DynamicValue { json: json.into(), ..Default::default() });
    let request = ApplyRequest {
        type_name: "fixture_record".into(),
        planned_state: record.clone(),
        config: record,
        ..Default::default()
    };
    for _ in 0..2 {
        let response = client.apply_resource_change(request.clone()).await?;
        assert_eq!(response.into_inner().diagnostics, []);
    }

    let log = std::fs::read_to_string(served.folder.path().join("log"))?;
    let lines = log.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    let ids_of = |message: &str| -> Vec<_> {
        let lines = lines.iter().filter(|line| {
            line["@message"] == message
                && line["tf_rpc"] == "ApplyResourceChange"
                && line["tf_resource_type"] == "fixture_record"
        });
        lines.filter_map(|line| line["tf_req_id"].as_str()).collect()
    };
    let ids = ids_of("waiting until it is ready");
    assert!(matches!(ids[..], [first, second] if first != second), "{log}");
    assert_eq!(ids, ids_of("applying a fixture_record"));
    Ok(())
}
