//! A client that starts a provider and speaks to it as a CLI does.

use std::path::Path;
use std::pin::Pin;
use std::process::Command;
use std::sync::Arc;
use std::task::{Context, Poll};

use anyhow::Result;
use base64::Engine;
use hyper::body::Incoming;
use hyper::client::conn::http2::{self, SendRequest};
use hyper_util::rt::{TokioExecutor, TokioIo};
use plugin_proto::extension;
use plugin_proto::provider::provider_client::ProviderClient;
use plugin_proto::provider::{self as proto, DynamicValue};
use provider_runtime::wire::msgpack;
use provider_runtime::{Type, Value};
use rustls::pki_types::PrivateKeyDer;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ClientConfig, RootCertStore};
use tempfile::TempDir;
use testbed::plugin::Plugin;
use tonic::body::Body;

pub type Client = ProviderClient<Connection>;
pub type ExtensionClient = extension::provider_client::ProviderClient<Connection>;
pub type Identity = rcgen::CertifiedKey<rcgen::KeyPair>;

/// A running provider, in a folder of its own.
pub struct Served {
    pub plugin: Plugin,
    pub identity: Identity,
    pub folder: TempDir,
}

impl Served {
    pub fn start(provider: &str) -> Result<Self> {
        Self::start_with(&acceptance::binary(provider).path, |_| {})
    }

    pub fn start_with(binary: &Path, adjust: impl FnOnce(&mut Command)) -> Result<Self> {
        let identity = identity();
        let folder = tempfile::tempdir()?;
        let mut command = Plugin::command(binary, identity.cert.der(), folder.path());
        adjust(&mut command);
        Ok(Self { plugin: Plugin::start(&mut command)?, identity, folder })
    }

    /// Connected as the CLI, and configured.
    pub async fn client(&self) -> Result<Client> {
        let mut client = ProviderClient::new(self.connect_as_cli().await?);
        let configured = client.configure_provider(proto::ConfigureRequest::default()).await?;
        assert_eq!(configured.into_inner().diagnostics, []);
        Ok(client)
    }

    /// For the calls that only some providers have.
    pub async fn extension_client(&self) -> Result<ExtensionClient> {
        Ok(ExtensionClient::new(self.connect_as_cli().await?))
    }

    pub async fn connect_as_cli(&self) -> Result<Connection> {
        self.connect(Some((&self.identity, &self.identity))).await
    }

    /// Shows the first identity's certificate, and signs with the second's key.
    pub async fn connect(&self, credentials: Option<(&Identity, &Identity)>) -> Result<Connection> {
        let mut roots = RootCertStore::empty();
        roots.add(
            base64::prelude::BASE64_STANDARD_NO_PAD.decode(&self.plugin.certificate)?.into(),
        )?;
        #[allow(deprecated, reason = "it is the provider that the runtime uses")]
        let crypto = Arc::new(rustls::crypto::ring::default_provider());
        let keys = crypto.key_provider;
        let builder = ClientConfig::builder_with_provider(crypto)
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots);
        let mut config = match credentials {
            None => builder.with_no_client_auth(),
            Some((shown, signer)) => {
                let key = keys.load_private_key(PrivateKeyDer::Pkcs8(
                    signer.signing_key.serialize_der().into(),
                ))?;
                let certified = CertifiedKey::new(vec![shown.cert.der().clone()], key);
                builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(certified)))
            }
        };
        config.alpn_protocols = vec![b"h2".into()];
        let socket = tokio::net::UnixStream::connect(&self.plugin.address).await?;
        let stream = tokio_rustls::TlsConnector::from(Arc::new(config))
            .connect("localhost".try_into()?, socket)
            .await?;
        let (sender, connection) =
            http2::handshake(TokioExecutor::new(), TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Connection(sender))
    }
}

pub fn identity() -> Identity {
    rcgen::generate_simple_self_signed(["localhost".to_owned()]).expect("a key can be made")
}

pub struct Connection(SendRequest<Body>);

impl tonic::codegen::Service<hyper::Request<Body>> for Connection {
    type Response = hyper::Response<Incoming>;
    type Error = hyper::Error;
    type Future = Pin<Box<dyn Future<Output = hyper::Result<Self::Response>> + Send>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<hyper::Result<()>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, mut request: hyper::Request<Body>) -> Self::Future {
        *request.uri_mut() = format!("https://localhost{}", request.uri().path())
            .parse()
            .expect("the path is a call's");
        Box::pin(self.0.send_request(request))
    }
}

pub fn raw(bytes: impl Into<Vec<u8>>) -> Option<DynamicValue> {
    Some(DynamicValue { msgpack: bytes.into().into(), ..Default::default() })
}

/// An attribute that the text lacks is null.
pub fn json(text: &str) -> Option<DynamicValue> {
    Some(DynamicValue { json: text.to_owned().into(), ..Default::default() })
}

pub fn encode(value: &Value, ty: &Type) -> Option<DynamicValue> {
    raw(msgpack::encode(value, ty).expect("the value fits its type"))
}

/// The request to create a resource with this configuration.
pub fn creation(type_name: &str, config: Option<DynamicValue>) -> proto::PlanRequest {
    proto::PlanRequest {
        type_name: type_name.into(),
        proposed_state: config.clone(),
        config,
        ..Default::default()
    }
}

pub fn text_of(diagnostics: &[proto::Diagnostic]) -> String {
    diagnostics.iter().map(|found| format!("{}: {}\n", found.summary, found.detail)).collect()
}

/// The creation of a `value_stash` that holds this value.
pub fn stash(value: Value) -> proto::PlanRequest {
    let ty = Type::object([("value", Type::Dynamic), ("triggers_replace", Type::Dynamic)]);
    let object = Value::object([("value", value), ("triggers_replace", Value::default())]);
    creation("value_stash", encode(&object, &ty))
}
