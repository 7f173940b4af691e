//! The plugin process: handshake, connections and shutdown. Protobuf types stay in this module.

mod calls;
mod describe;
mod endpoint;
mod extension;
mod grpc;
#[cfg_attr(unix, path = "lifetime_unix.rs")]
#[cfg_attr(windows, path = "lifetime_windows.rs")]
mod lifetime;
#[cfg_attr(unix, path = "listener_unix.rs")]
#[cfg_attr(not(unix), path = "listener_tcp.rs")]
mod listener;
mod panics;
mod stream;
mod tls;

use std::env;
use std::sync::Arc;

use anyhow::{Result, ensure};
use log::LevelFilter;
use tokio::sync::Notify;
use tokio_rustls::TlsAcceptor;

use self::calls::Instance;
use self::listener::Listener;
use self::tls::MutualTls;
use crate::registry::Provider;
use crate::{console, logging};

const MAGIC_COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";

/// The error for a binary that someone starts by hand. `install` recognises the binaries of every
/// release by this sentence, so it must not change.
pub const NOT_STARTED_BY_A_CLI: &str =
    "this is a provider plugin, which Terraform or OpenTofu starts itself. See --help.";

/// Serves the CLI that started this process, until it says to stop or is gone.
pub fn serve_for_cli(provider: Provider) -> Result<()> {
    ensure!(
        env::var("TF_PLUGIN_MAGIC_COOKIE").is_ok_and(|cookie| cookie == MAGIC_COOKIE),
        NOT_STARTED_BY_A_CLI
    );
    let binary = provider.binary_name();
    let outcome = run(LevelFilter::Off, shake_hands_and_serve(provider));
    if let Err(error) = &outcome {
        // In place of a handshake the CLI shows the line that it got, unless that has the
        // handshake's separator. It shows stderr only under TF_LOG.
        console::say(format!("{binary}: {error:#}").replace('|', r"\u{7c}"));
    }
    outcome
}

async fn shake_hands_and_serve(provider: Provider) -> Result<()> {
    let versions = env::var("PLUGIN_PROTOCOL_VERSIONS").unwrap_or_else(|_| "6".into());
    ensure!(
        versions.split(',').any(|version| version == "6"),
        "this provider speaks plugin protocol 6, and the CLI offers {versions}. Upgrade the CLI."
    );
    // The CLI leaves its certificate out only when the user has turned TLS off.
    let tls = match env::var("PLUGIN_CLIENT_CERT") {
        Ok(pem) if !pem.is_empty() => Some(MutualTls::trusting(&pem)?),
        _ => None,
    };
    let ended = lifetime::ended_with_cli()?;
    let listener = Listener::bind()?;
    let certificate = tls.as_ref().map(MutualTls::certificate).unwrap_or_default();
    console::say(format!("1|6|{}|{}|grpc|{certificate}", listener::NETWORK, listener.address()));

    let tls = tls.map(MutualTls::into_acceptor).transpose()?;
    let shutdown = Arc::new(Notify::new());
    let instance = Instance::new(Arc::new(provider));
    tokio::select! {
        failed = accept(&listener, tls, || instance.clone(), shutdown.clone()) => failed,
        () = shutdown.notified() => Ok(()),
        () = ended => Ok(()),
    }
}

/// Serves any number of CLI runs without TLS, until Ctrl-C.
pub fn serve_for_debugger(provider: Provider) -> Result<()> {
    run(LevelFilter::Debug, async {
        let ended = lifetime::ended_by_user()?;
        let listener = Listener::bind()?;
        let process = serde_json::json!({
            "Protocol": "grpc",
            "ProtocolVersion": 6,
            "Pid": std::process::id(),
            "Test": true,
            "Addr": { "Network": listener::NETWORK, "String": listener.address() },
        });
        let addresses = provider.full_addresses()?.into_iter();
        let reattach: serde_json::Value =
            addresses.map(|address| (address, process.clone())).collect();
        console::warn("Serving until Ctrl-C. Set this where you run the CLI:");
        let without_quotes = reattach.to_string().replace('\'', r"\u0027");
        console::say(format!("TF_REATTACH_PROVIDERS='{without_quotes}'"));
        // Each run and each alias connects anew, and must not see another's configuration.
        let provider = Arc::new(provider);
        let instance = || Instance::new(provider.clone());
        tokio::select! {
            failed = accept(&listener, None, instance, Arc::default()) => failed,
            () = ended => Ok(()),
        }
    })
}

fn run(default_level: LevelFilter, server: impl Future<Output = Result<()>>) -> Result<()> {
    logging::start(default_level);
    panics::install_hook();
    // One thread moves the bytes. Behaviour runs on the blocking pool, which starts threads as needed.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(server);
    // Nobody is left to take the answer to a call that still runs.
    runtime.shutdown_background();
    outcome
}

async fn accept(
    listener: &Listener,
    tls: Option<TlsAcceptor>,
    instance: impl Fn() -> Instance,
    shutdown: Arc<Notify>,
) -> Result<()> {
    loop {
        let stream = listener.accept().await?;
        let acceptor = tls.clone();
        let endpoint = endpoint::Endpoint::new(instance());
        let shutdown = shutdown.clone();
        tokio::spawn(async move {
            match acceptor {
                None => endpoint.serve(stream, &shutdown).await,
                Some(acceptor) => match acceptor.accept(stream).await {
                    Ok(stream) => endpoint.serve(stream, &shutdown).await,
                    Err(error) => log::warn!("refused a client: {error}"),
                },
            }
        });
    }
}
