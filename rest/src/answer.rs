//! What an API answered.

use provider_runtime::{Diagnostic, Result};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use ureq::http::{Response, StatusCode};

use crate::envelope;

pub struct Answer {
    pub(crate) response: Response<Vec<u8>>,
    /// The request as messages name it.
    pub(crate) request: String,
}

impl Answer {
    pub fn status(&self) -> u16 {
        self.response.status().as_u16()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.response.headers().get(name)?.to_str().ok()
    }

    /// Whether it has no body, as with 204.
    pub fn is_empty(&self) -> bool {
        self.response.body().trim_ascii().is_empty()
    }

    /// The body as any serde type.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        // Serde's own message would quote a value.
        serde_json::from_str(self.at(None)?.get())
            .map_err(|_| self.unexpected("is not of the type that the provider expects"))
    }

    /// The JSON inside an envelope such as `data.server`, or all of it. `merge_wire` takes this.
    pub fn at(&self, envelope: Option<&str>) -> Result<&RawValue> {
        let body = self.response.body();
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
        let json = serde_json::from_slice(body).map_err(|_| self.unexpected("is not JSON"))?;
        envelope::open(envelope, json)
            .ok_or_else(|| self.unexpected(&format!("has no `{}`", envelope.unwrap_or_default())))
    }

    pub(crate) fn says_gone(&self) -> bool {
        matches!(self.response.status(), StatusCode::NOT_FOUND | StatusCode::GONE)
    }

    /// The error for an answer that the provider cannot use. `problem` continues "The answer …".
    pub(crate) fn unexpected(&self, problem: &str) -> Diagnostic {
        Diagnostic::error("Unexpected answer", format!("The answer to {} {problem}.", self.request))
    }
}
