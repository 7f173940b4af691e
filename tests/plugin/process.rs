//! Who may connect, and how the process starts and ends.

use std::process::Command;

use acceptance::{binary, eventually};
use anyhow::Result;
use plugin_proto::controller::{self, grpc_controller_client::GrpcControllerClient};
use plugin_proto::provider::Nothing;
use testbed::plugin::Plugin;
use testbed::process;

use crate::client::{Client, Served, identity};

#[tokio::test]
async fn only_the_clis_certificate_with_its_key_gets_in() -> Result<()> {
    let served = Served::start("value")?;
    let cli = &served.identity;
    let stranger = &identity();
    for (credentials, is_let_in) in [
        (None, false),
        (Some((stranger, stranger)), false),
        (Some((cli, stranger)), false),
        (Some((cli, cli)), true),
    ] {
        let call = async {
            let mut client = Client::new(served.connect(credentials).await?);
            anyhow::Ok(client.get_metadata(Nothing {}).await?)
        };
        assert_eq!(call.await.is_ok(), is_let_in);
    }
    Ok(())
}

#[tokio::test]
async fn shutdown_ends_the_process_and_removes_the_socket() -> Result<()> {
    let mut served = Served::start("value")?;
    GrpcControllerClient::new(served.connect_as_cli().await?)
        .shutdown(controller::Nothing {})
        .await?;
    ends_cleanly(&mut served)
}

#[tokio::test]
async fn a_session_that_holds_a_tokio_runtime_ends_cleanly() -> Result<()> {
    let mut served = Served::start("fixture")?;
    let _configured = served.client().await?;
    GrpcControllerClient::new(served.connect_as_cli().await?)
        .shutdown(controller::Nothing {})
        .await?;
    ends_cleanly(&mut served)
}

#[tokio::test]
async fn ctrl_c_and_a_hang_up_are_ignored_and_sigterm_is_not() -> Result<()> {
    let mut served = Served::start("value")?;
    let signal = |name: &str| {
        process::read(Command::new("kill").args([name, &served.plugin.process.0.id().to_string()]))
    };
    signal("-INT")?;
    signal("-HUP")?;
    served.client().await?;
    signal("-TERM")?;
    ends_cleanly(&mut served)
}

fn ends_cleanly(served: &mut Served) -> Result<()> {
    eventually("the provider has ended", || {
        served.plugin.process.0.try_wait().is_ok_and(|status| status.is_some())
    })?;
    assert!(served.plugin.process.0.wait()?.success());
    assert_eq!(served.folder.path().read_dir()?.count(), 0);
    Ok(())
}

#[tokio::test]
async fn a_folder_too_long_for_a_socket_is_not_used() -> Result<()> {
    let long = tempfile::Builder::new().prefix(&"x".repeat(120)).tempdir()?;
    let mut served = Served::start_with(&binary("value").path, |command| {
        _ = command.env("PLUGIN_UNIX_SOCKET_DIR", long.path())
    })?;
    GrpcControllerClient::new(served.connect_as_cli().await?)
        .shutdown(controller::Nothing {})
        .await?;
    ends_cleanly(&mut served)
}

#[test]
fn run_by_hand_it_says_what_it_is() -> Result<()> {
    let value = binary("value");
    let bare = Command::new(&value.path).output()?;
    assert_eq!((bare.status.code(), bare.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8(bare.stderr)?.contains("provider plugin"));
    let run = |flag| process::read(Command::new(&value.path).arg(flag));
    assert_eq!(run("--version")?, format!("terraform-provider-value {}\n", value.version));
    assert!(run("--help")?.contains("--debug"));
    Ok(())
}

#[test]
fn a_start_that_fails_puts_its_cause_where_the_cli_shows_it() -> Result<()> {
    let folder = tempfile::tempdir()?;
    for (variable, text, cause) in [
        ("PLUGIN_PROTOCOL_VERSIONS", "4|5", "Upgrade the CLI"),
        ("PLUGIN_CLIENT_CERT", "garbage", "holds no certificate"),
    ] {
        let mut start =
            Plugin::command(&binary("value").path, identity().cert.der(), folder.path());
        let printed = String::from_utf8(start.env(variable, text).output()?.stdout)?;
        let line = printed.lines().next().unwrap_or_default();
        assert!(line.contains(cause) && !line.contains('|'), "{printed}");
    }
    Ok(())
}
