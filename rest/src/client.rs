//! An API's address and credentials, and the connections that all calls of a run share.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use provider_runtime::{Configure, Diagnostic, Result};
use ureq::Agent;
use ureq::http::{HeaderMap, HeaderName, HeaderValue, Uri};

use crate::redaction::Redaction;
use crate::{link, transport};

/// What [`Request`](crate::Request)s are sent through.
#[derive(Clone)]
pub struct Client {
    pub(crate) agent: Agent,
    /// The URL that each request's path is appended to, with no slash at its end.
    base_url: String,
    pub(crate) headers: HeaderMap,
    pub(crate) redaction: Redaction,
}

pub enum Credentials {
    None,
    Bearer(String),
    Header { name: String, prefix: String, value: String },
    Basic { username: String, password: String },
}

/// A provider block whose session has a [`Client`].
pub trait Connected: Configure<Session: AsRef<Client>> {}

impl<P: Configure<Session: AsRef<Client>>> Connected for P {}

impl Client {
    /// Makes a client that signs in with `credentials`. The path of each request is appended to
    /// `base_url`.
    pub fn new(base_url: &str, credentials: Credentials) -> Result<Self> {
        check_base_url(base_url)?;
        let client = Self {
            agent: transport::agent(),
            base_url: base_url.trim_end_matches('/').to_owned(),
            headers: HeaderMap::new(),
            redaction: Redaction::default(),
        };
        client.with_header("Accept", "application/json")?.signed_in(credentials)
    }

    /// Sends this header with every request.
    pub fn with_header(mut self, name: &str, value: &str) -> Result<Self> {
        let (Ok(valid_name), Ok(mut value)) =
            (HeaderName::try_from(name), HeaderValue::try_from(value))
        else {
            let detail = format!(
                "The header `{name}` cannot be sent. Look for a line break in the setting that it \
                 comes from."
            );
            return Err(Diagnostic::error("Invalid header", detail));
        };
        value.set_sensitive(true);
        self.headers.insert(valid_name, value);
        Ok(self)
    }

    pub(crate) fn url_of(&self, path: &str) -> String {
        format!("{}{path}", self.base_url)
    }

    /// Where a redirect or a link in the answer from `url` leads. `None` if that is another
    /// scheme, host or port, which must get neither the credentials nor the body.
    pub(crate) fn follow(&self, url: &str, reference: &str) -> Option<String> {
        link::resolve(url, reference).filter(|target| link::is_same_origin(&self.base_url, target))
    }

    fn signed_in(mut self, credentials: Credentials) -> Result<Self> {
        let (name, prefix, secret) = match credentials {
            Credentials::None => return Ok(self),
            Credentials::Bearer(token) => ("Authorization".into(), "Bearer ".into(), token),
            Credentials::Header { name, prefix, value } => (name, prefix, value),
            Credentials::Basic { username, password } => {
                // Some APIs take their key as the user's name.
                self.redaction.hide_word("username", &username);
                self.redaction.hide_secret("password", &password);
                let encoded = BASE64_STANDARD.encode(format!("{username}:{password}"));
                ("Authorization".into(), "Basic ".into(), encoded)
            }
        };
        self.redaction.hide_secret("credentials", &secret);
        self.with_header(&name, &format!("{prefix}{secret}"))
    }
}

impl AsRef<Self> for Client {
    fn as_ref(&self) -> &Self {
        self
    }
}

fn check_base_url(text: &str) -> Result<()> {
    let is_plain = |url: Uri| {
        matches!(url.scheme_str(), Some("http" | "https")) && !text.contains(['@', '?', '#'])
    };
    if text.parse().is_ok_and(is_plain) {
        return Ok(());
    }
    let detail =
        "The API's URL must look like `https://host/path`, with no user, password or query.";
    Err(Diagnostic::error("Invalid URL", detail))
}
