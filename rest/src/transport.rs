//! One request on the network, with no retry and no redirect.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::time::Duration;

use log::LevelFilter;
use ureq::http::{Request, Response};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Error, SendBody};

const MAX_ANSWER_BYTES: u64 = 64 << 20;
const TIME_TO_CONNECT: Duration = Duration::from_secs(30);
/// How many idle connections are kept. It is more than the CLI's parallelism is likely to be, so
/// that every connection is used again.
const IDLE_CONNECTIONS: usize = 128;

/// A request that got no whole answer.
pub struct Failure {
    pub error: Error,
    pub may_have_arrived: bool,
}

/// Makes the HTTP agent. It trusts the system's certificates, and takes its proxy from the
/// environment.
pub fn agent() -> Agent {
    // At the level below, the library logs every byte that it sends, credentials included.
    log::set_max_level(log::max_level().min(LevelFilter::Debug));
    #[allow(deprecated, reason = "it lacks post-quantum key exchange, but it is the runtime's too")]
    let crypto = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(crypto);
    Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        .max_redirects(0)
        .max_idle_connections(IDLE_CONNECTIONS)
        .max_idle_connections_per_host(IDLE_CONNECTIONS)
        .timeout_connect(Some(TIME_TO_CONNECT))
        .build()
        .new_agent()
}

/// Sends a request and blocks until the whole answer is there, for at most `limit`.
pub fn exchange(
    agent: &Agent,
    request: Request<Option<String>>,
    limit: Duration,
) -> Result<Response<Vec<u8>>, Failure> {
    let (mut head, body) = request.into_parts();
    let send = |request: Request<SendBody<'_>>| {
        agent.run(agent.configure_request(request).timeout_global(Some(limit)).build())
    };
    let (sent, may_have_arrived) = match body {
        Some(body) => {
            head.headers.insert("content-length", body.len().into());
            let mut watched = Watched { rest: body.as_bytes(), was_read: false };
            let sent = send(Request::from_parts(head, SendBody::from_reader(&mut watched)));
            (sent, watched.was_read || body.is_empty())
        }
        None => (send(Request::from_parts(head, SendBody::none())), true),
    };
    sent.and_then(read_whole).map_err(|error| Failure { error, may_have_arrived })
}

fn read_whole(response: Response<ureq::Body>) -> Result<Response<Vec<u8>>, Error> {
    let (head, body) = response.into_parts();
    let bytes = body.into_with_config().limit(MAX_ANSWER_BYTES).read_to_vec()?;
    Ok(Response::from_parts(head, bytes))
}

impl Failure {
    /// Whether another try could go better. One with a bad certificate could not.
    pub fn may_pass(&self) -> bool {
        match &self.error {
            Error::Io(error) => matches!(
                error.kind(),
                ErrorKind::BrokenPipe
                    | ErrorKind::ConnectionAborted
                    | ErrorKind::ConnectionRefused
                    | ErrorKind::ConnectionReset
                    | ErrorKind::TimedOut
                    | ErrorKind::UnexpectedEof
            ),
            Error::Timeout(_) | Error::ConnectionFailed => true,
            _ => false,
        }
    }
}

/// A body that tells whether any of it was sent. If none was, no server can have acted on it.
struct Watched<'a> {
    rest: &'a [u8],
    was_read: bool,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.was_read = true;
        self.rest.read(buffer)
    }
}
