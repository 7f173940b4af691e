//! A move of state that only a newer CLI writes.

use anyhow::Result;
use plugin_proto::provider::{MoveRequest, RawState};

use crate::client::{Served, text_of};

#[tokio::test]
async fn a_terraform_data_with_a_store_block_is_not_moved() -> Result<()> {
    let served = Served::start("value")?;
    let mut client = served.client().await?;
    for (store, is_moved) in [("null", true), (r#"{"sensitive_output": "hunter2"}"#, false)] {
        let json = format!(r#"{{"id": "a", "input": null, "store": {store}}}"#);
        let request = MoveRequest {
            source_type_name: "terraform_data".into(),
            target_type_name: "value_stash".into(),
            source_state: Some(RawState { json: json.into(), ..Default::default() }),
            ..Default::default()
        };
        let response = client.move_resource_state(request).await?.into_inner();
        let said = text_of(&response.diagnostics);
        assert_eq!(response.state.is_some(), is_moved, "{said}");
        assert_eq!(said.contains("has `store` set"), !is_moved, "{said}");
        assert!(!said.contains("hunter2"), "{said}");
    }
    Ok(())
}
