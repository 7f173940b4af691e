//! A request, from its path to an answer or an error: through retries and redirects, and no longer
//! than Ctrl-C and the deadline allow.

use std::time::{Duration, Instant};

use provider_runtime::{Context, Diagnostic, Result, ResultExt, Wire};
use schema_core::api::{Call, Verb};
use serde::Serialize;
use ureq::http::{self, Response, StatusCode};

use crate::answer::Answer;
use crate::client::{Client, Connected};
use crate::instance::Instance;
use crate::redaction::Redaction;
use crate::retry::Retries;
use crate::transport::{self, Failure};
use crate::{envelope, path};

const MAX_REDIRECTS: usize = 10;
/// How long a request may take, with its retries, in a call that has no deadline.
const PATIENCE: Duration = Duration::from_secs(5 * 60);

pub struct Request {
    verb: Verb,
    /// The request as messages name it: the verb and the template, which holds no value.
    name: String,
    path: String,
    body: Option<String>,
    content_type: &'static str,
    redaction: Redaction,
    is_creating: bool,
}

impl Request {
    /// Makes a request with no body. `path` is a template such as `/servers/{id}`, which is filled
    /// from `instance`. No error will repeat a value of that instance.
    pub fn new(verb: Verb, path: &str, instance: &impl Wire) -> Result<Self> {
        let instance = Instance::of(instance);
        let mut redaction = Redaction::default();
        redaction.hide_values_of(&instance);
        Ok(Self {
            verb,
            name: format!("`{verb} {path}`"),
            path: path::fill(path, &instance)?,
            body: None,
            content_type: "application/json",
            redaction,
            is_creating: false,
        })
    }

    pub fn json(self, body: &impl Serialize) -> Result<Self> {
        Ok(Self { body: Some(serde_json::to_string(body)?), ..self })
    }

    #[must_use]
    pub fn content_type(self, content_type: &'static str) -> Self {
        Self { content_type, ..self }
    }

    /// Keeps the values of another instance out of errors too, such as the planned one.
    #[must_use]
    pub fn hiding(mut self, instance: &impl Wire) -> Self {
        self.redaction.hide_values_of(&Instance::of(instance));
        self
    }

    /// Marks the request as one that makes an object. Once it is on its way, Ctrl-C waits for the
    /// answer, which has the id.
    #[must_use]
    pub fn creating(self) -> Self {
        Self { is_creating: true, ..self }
    }

    /// Sends the request and returns the answer. It fails unless the status is 2xx.
    pub fn send<P: Connected>(&self, context: &Context<'_, P>) -> Result<Answer> {
        self.send_to(self.url(context), context)
    }

    /// Like [`send`](Self::send), with `None` for 404 and 410.
    pub fn find<P: Connected>(&self, context: &Context<'_, P>) -> Result<Option<Answer>> {
        let answer = self.answer_from(self.url(context), context)?;
        if answer.says_gone() {
            return Ok(None);
        }
        self.accept(answer, context.provider.as_ref()).map(Some)
    }

    /// Sets the body, with the envelope and the content type that the call asks for.
    pub(crate) fn with_body_of(self, call: &Call, json: String) -> Self {
        let body = Some(envelope::wrap(call.request_envelope, json));
        Self { body, content_type: call.content_type.unwrap_or(self.content_type), ..self }
    }

    pub(crate) fn url<P: Connected>(&self, context: &Context<'_, P>) -> String {
        context.provider.as_ref().url_of(&self.path)
    }

    pub(crate) fn send_to<P: Connected>(
        &self,
        url: String,
        context: &Context<'_, P>,
    ) -> Result<Answer> {
        self.accept(self.answer_from(url, context)?, context.provider.as_ref())
    }

    fn accept(&self, answer: Answer, client: &Client) -> Result<Answer> {
        let status = answer.response.status();
        if status.is_success() {
            return Ok(answer);
        }
        let said = self.redact(&String::from_utf8_lossy(answer.response.body()), client);
        let detail = format!("{} was answered with {status}.\n\n{said}", self.name);
        let error = Diagnostic::error("The API refused a request", detail.trim_end());
        Err(self.with_doubt(error, status.is_server_error()))
    }

    fn answer_from<P: Connected>(
        &self,
        mut url: String,
        context: &Context<'_, P>,
    ) -> Result<Answer> {
        for _ in 0..=MAX_REDIRECTS {
            let response = self.persist(&url, context)?;
            let answer = Answer { response, request: self.name.clone() };
            let Some(location) = self.redirect_in(&answer) else { return Ok(answer) };
            url = context.provider.as_ref().follow(&url, location).ok_or_else(|| {
                answer.unexpected("redirects to another host, where the provider sends nothing")
            })?;
        }
        let detail = format!("{} was redirected more than {MAX_REDIRECTS} times.", self.name);
        Err(Diagnostic::error("Too many redirects", detail))
    }

    /// Where the answer redirects to, if that may be followed. Only a `GET` follows every kind:
    /// only 307 and 308 promise that a request which changes something has not been carried out.
    fn redirect_in<'a>(&self, answer: &'a Answer) -> Option<&'a str> {
        let is_followed = match answer.response.status() {
            StatusCode::TEMPORARY_REDIRECT | StatusCode::PERMANENT_REDIRECT => true,
            status => status.is_redirection() && self.verb == Verb::Get,
        };
        answer.header("location").filter(|_| is_followed)
    }

    /// Sends it to one URL, as often as [`Retries`] says and the time allows.
    fn persist<P: Connected>(
        &self,
        url: &str,
        context: &Context<'_, P>,
    ) -> Result<Response<Vec<u8>>> {
        let start = Instant::now();
        let time_left = || context.time_left().unwrap_or(PATIENCE.saturating_sub(start.elapsed()));
        let mut retries = Retries::default();
        loop {
            let outcome = self.try_once(url, time_left(), context)?;
            match retries.pause_after(self.verb, &outcome) {
                Some(pause) if pause < time_left() => {
                    log::info!("sending {} again in {pause:.1?}", self.name);
                    context.sleep(pause)?;
                }
                _ => return outcome.map_err(|failure| self.unanswered(&failure, context)),
            }
        }
    }

    /// Sends the request once. The inner error is a failure on the network, and the outer one any
    /// other, such as Ctrl-C or the deadline.
    fn try_once<P: Connected>(
        &self,
        url: &str,
        time_left: Duration,
        context: &Context<'_, P>,
    ) -> Result<std::result::Result<Response<Vec<u8>>, Failure>> {
        // Nothing new starts after either.
        context.sleep(Duration::ZERO)?;
        let client = context.provider.as_ref();
        let request = self.for_the_wire(url, client)?;
        let agent = client.agent.clone();
        // The deadline comes first, since its message says how to get more time.
        let limit = time_left.saturating_add(Duration::from_secs(1));
        let exchange = async move {
            tokio::task::spawn_blocking(move || transport::exchange(&agent, request, limit)).await
        };
        log::debug!("sending {}", self.name);
        let ended =
            if self.is_creating { context.finish(exchange) } else { context.block_on(exchange) };
        ended.map_err(|error| self.with_doubt(error, true))?.context("The HTTP client failed")
    }

    fn for_the_wire(&self, url: &str, client: &Client) -> Result<http::Request<Option<String>>> {
        let mut request = http::Request::builder().method(self.verb.name()).uri(url);
        for (name, value) in &client.headers {
            request = request.header(name, value);
        }
        if self.body.is_some() {
            request = request.header("content-type", self.content_type);
        }
        // A body of no length is sent as such. With none at all, the library would send chunks.
        let takes_a_body = !matches!(self.verb, Verb::Get | Verb::Delete);
        let body = self.body.clone().or(takes_a_body.then(String::new));
        request.body(body).with_context(|| format!("Cannot send {}", self.name))
    }

    fn unanswered<P: Connected>(&self, failure: &Failure, context: &Context<'_, P>) -> Diagnostic {
        let cause = self.redact(&failure.error.to_string(), context.provider.as_ref());
        let detail = format!("{} failed: {cause}.", self.name);
        self.with_doubt(
            Diagnostic::error("No answer from the API", detail),
            failure.may_have_arrived,
        )
    }

    fn with_doubt(&self, error: Diagnostic, may_have_acted: bool) -> Diagnostic {
        if self.is_creating && may_have_acted { with_lost_object(error) } else { error }
    }

    fn redact(&self, message: &str, client: &Client) -> String {
        self.redaction.and(&client.redaction).apply(message)
    }
}

/// Adds to the error of a create that there may be an object which no state knows of.
pub(crate) fn with_lost_object(mut error: Diagnostic) -> Diagnostic {
    error.detail += "\n\nThe object may have been created all the same. Look for it before the \
                     next apply, and import or delete it.";
    error
}
