//! What a panic in behaviour leaves in the log and in the response.

use anyhow::Result;
use plugin_proto::provider::ApplyRequest;
use provider_runtime::{Type, Value};

use crate::client::{Served, encode, text_of};

#[tokio::test]
async fn a_debug_build_logs_the_message_and_no_diagnostic_holds_it() -> Result<()> {
    let served = Served::start_with("sh".as_ref(), |shell| {
        shell.args(["-c", r#"exec "$0" 2>log"#]).arg(&acceptance::binary("fixture").path);
        shell.env("TF_LOG_PROVIDER", "error");
    })?;
    let given = [("name", "a".into()), ("content", "hunter2".into()), ("fault", "panic".into())];
    let unset = ["password", "template", "wait_for", "size", "owner"]
        .map(|name| (name, Value::Null(Type::String)));
    let file = Value::object(given.into_iter().chain(unset));
    let request = ApplyRequest {
        type_name: "fixture_file".into(),
        planned_state: encode(&file, &file.ty()),
        config: encode(&file, &file.ty()),
        ..Default::default()
    };

    let response = served.client().await?.apply_resource_change(request).await?.into_inner();

    let said = text_of(&response.diagnostics);
    assert!(said.contains("resource_file.rs") && !said.contains("hunter2"), "{said}");
    let log = std::fs::read_to_string(served.folder.path().join("log"))?;
    assert!(log.contains("a message that quotes hunter2"), "{log}");
    Ok(())
}
