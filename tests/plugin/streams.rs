//! The calls that answer with a stream: how much they hold, and how they end.

use anyhow::{Context, Result};
use plugin_proto::provider::action_event::Event;
use plugin_proto::provider::{ActionRequest, ListEvent, ListRequest, Nothing};
use tonic::Streaming;

use crate::client::{Served, json, text_of};

/// Of 10 kB each. No buffer between the hook and the client holds a tenth of them.
const MANY: i64 = 20_000;

async fn list(served: &Served, limit: i64) -> Result<Streaming<ListEvent>> {
    let request = ListRequest {
        type_name: "fixture_record".into(),
        config: json(&format!(r#"{{"made_up": {MANY}}}"#)),
        include_state: true,
        limit,
    };
    Ok(served.extension_client().await?.list_resource(request).await?.into_inner())
}

/// How many results are still to come, and the diagnostics after them.
async fn drain(events: &mut Streaming<ListEvent>) -> Result<(i64, String)> {
    let (mut results, mut said) = (0, String::new());
    while let Some(event) = events.message().await? {
        results += i64::from(event.identity.is_some());
        said += &text_of(&event.diagnostics);
    }
    Ok((results, said))
}

#[tokio::test]
async fn a_list_ends_at_its_limit_with_no_error() -> Result<()> {
    let served = Served::start("fixture")?;
    served.client().await?;
    for limit in [0, 1, 50] {
        assert_eq!(drain(&mut list(&served, limit).await?).await?, (limit, String::new()));
    }
    Ok(())
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn memory_does_not_grow_with_the_results() -> Result<()> {
    let served = Served::start("fixture")?;
    served.client().await?;
    let peak_kilobytes = || -> Result<i64> {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", served.plugin.process.0.id()))?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    };
    drain(&mut list(&served, 100).await?).await?;
    let after_few = peak_kilobytes()?;

    // While one list is read, nobody reads the other.
    let _unread = list(&served, MANY).await?;
    assert_eq!(drain(&mut list(&served, 5_000).await?).await?, (5_000, String::new()));
    let growth = peak_kilobytes()? - after_few;
    assert!(growth < 15_000, "it grew by {growth} kB for results of 50,000 kB");
    Ok(())
}

#[tokio::test]
async fn ctrl_c_stops_a_list() -> Result<()> {
    let served = Served::start("fixture")?;
    let mut client = served.client().await?;
    let mut events = list(&served, MANY).await?;
    events.message().await?.context("no first result")?;
    client.stop_provider(Nothing {}).await?;
    let (results, said) = drain(&mut events).await?;
    assert!(results < MANY / 10 && said.starts_with("Interrupted"), "{results}, {said}");
    Ok(())
}

#[tokio::test]
async fn progress_shows_while_an_action_runs_and_ctrl_c_ends_it() -> Result<()> {
    let served = Served::start("fixture")?;
    let mut client = served.client().await?;
    let config = json(r#"{"name": "log", "wait_for": "never"}"#);
    let request = ActionRequest { type_name: "fixture_append".into(), config, capabilities: None };
    let mut events = served.extension_client().await?.invoke_action(request).await?.into_inner();

    let first = events.message().await?.and_then(|event| event.event);
    assert!(matches!(first, Some(Event::Progress(shown)) if shown.message == "Starting"));
    client.stop_provider(Nothing {}).await?;
    let last = events.message().await?.and_then(|event| event.event);
    assert!(
        matches!(last, Some(Event::Completed(end)) if text_of(&end.diagnostics).starts_with("Interrupted"))
    );
    assert_eq!(events.message().await?, None);
    Ok(())
}
