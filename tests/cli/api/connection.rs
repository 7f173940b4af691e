//! Credentials, redirects, certificates and proxies.

use std::sync::Arc;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::json;
use testbed::sandbox::Sandbox;

use super::http::Response;
use super::mock::{Mock, POST_NOTE};
use super::user::{TOKEN, User, note};

crate::scenarios![
    the_block_signs_in_before_the_environment,
    a_redirect_is_followed_on_the_same_host_only,
    a_certificate_has_to_be_one_that_the_system_trusts,
    requests_go_through_the_proxy_of_the_environment,
];

fn the_block_signs_in_before_the_environment(sandbox: &Sandbox) -> Result<()> {
    let read = r#"data "mock_server" "s" { id = "1" }"#;
    let mut user = User::with(sandbox, read)?;
    user.api.change("/v1/servers/1", &json!({ "id": "1" }));
    let bearer = format!("Bearer {TOKEN}");
    for (settings, authorization, key) in [
        ("", Some(bearer.as_str()), None),
        (r#"key = "k""#, None, Some("key k")),
        (r#"password = "p""#, Some("Basic Z3Vlc3Q6cA=="), None),
    ] {
        user.configure("main.tf", &format!("provider \"mock\" {{ {settings} }}\n{read}"))?;
        user.run(&["plan"])?;
        let headers = user.api.requests().remove(0).headers;
        let sent = ["authorization", "x-key", "x-version"]
            .map(|name| headers.get(name).map(String::as_str));
        assert_eq!(sent, [authorization, key, Some("2")]);
    }

    user.configure("main.tf", &format!("provider \"mock\" {{ username = \"u\" }}\n{read}"))?;
    user.attempt("plan", &[])?.failed_with(&["Set `password` or `MOCK_PASSWORD`."])?;
    user.set("MOCK_URL", "");
    user.attempt("plan", &[])?.failed_with(&["Set `url` or `MOCK_URL`"])
}

fn a_redirect_is_followed_on_the_same_host_only(sandbox: &Sandbox) -> Result<()> {
    let user = User::with_note(sandbox, "")?;
    let other = Mock::start()?;
    let away = Response::empty(307).with(&format!("Location: {}/v1/folders/f/notes", other.url));
    user.api.answer_next([away.clone()]);
    user.tries_to_apply()?.failed_with(&["another host"])?;

    user.api.answer_next([Response::empty(308).with("Location: notes")]);
    user.applies()?;
    assert_eq!(user.api.lines(), [POST_NOTE; 3]);
    user.api.answer_next([away]);
    user.attempt("plan", &[])?.failed_with(&["another host"])?;
    assert_eq!(other.lines(), [""; 0]);
    Ok(())
}

/// Only where `SSL_CERT_FILE` names the system's certificates can a test add one.
fn a_certificate_has_to_be_one_that_the_system_trusts(sandbox: &Sandbox) -> Result<()> {
    let own = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
    let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
    #[allow(deprecated, reason = "it is the provider that the runtime uses")]
    let crypto = Arc::new(rustls::crypto::ring::default_provider());
    let tls = ServerConfig::builder_with_provider(crypto)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth();
    let tls = Arc::new(tls.with_single_cert(vec![own.cert.der().clone()], key.into())?);
    let api = Mock::behind("https", move |stream| {
        let connection = ServerConnection::new(tls.clone()).expect("the configuration is sound");
        Box::new(StreamOwned::new(connection, stream))
    })?;
    let mut user = User::of(api, sandbox, &note(""))?;
    let outcome = user.tries_to_apply()?;
    outcome.failed_with(&["certificate"])?;
    assert!(!outcome.has_printed("may have been created"));
    assert_eq!(user.api.lines(), [""; 0]);

    if cfg!(target_os = "linux") {
        let encoded = BASE64_STANDARD.encode(own.cert.der());
        user.write(
            "ca.pem",
            &format!("-----BEGIN CERTIFICATE-----\n{encoded}\n-----END CERTIFICATE-----\n"),
        )?;
        user.set("SSL_CERT_FILE", &user.path("ca.pem").to_string_lossy());
        user.applies()?;
        assert_eq!(user.api.lines(), [POST_NOTE]);
    }
    Ok(())
}

fn requests_go_through_the_proxy_of_the_environment(sandbox: &Sandbox) -> Result<()> {
    let mut user = User::with_note(sandbox, "")?;
    let proxy = Mock::start()?;
    user.set("ALL_PROXY", &proxy.url);
    user.set("NO_PROXY", "");
    user.applies()?;
    assert_eq!(proxy.lines(), [format!("POST {}/v1/folders/f/notes", user.api.url)]);
    assert_eq!(user.api.lines(), [""; 0]);
    Ok(())
}
