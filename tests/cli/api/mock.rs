//! The API of the `mock` provider. It behaves well until a test gives it a fault.

use std::collections::BTreeMap;
use std::net::TcpStream;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use serde_json::{Value, json};

use super::http::{self, Request, Response, Stream};

/// The first note that is made.
pub const NOTE: &str = "/v1/folders/f/notes/1";
pub const POST_NOTE: &str = "POST /v1/folders/f/notes";

type Fault = dyn FnMut(&Request, &mut Store) -> Option<Response> + Send;

pub struct Mock {
    pub url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
pub struct State {
    pub store: Store,
    requests: Vec<Request>,
    fault: Option<Box<Fault>>,
}

#[derive(Default)]
pub struct Store {
    /// By their paths.
    pub objects: BTreeMap<String, Value>,
    made: usize,
}

impl Mock {
    pub fn start() -> Result<Self> {
        Self::behind("http", |stream| Box::new(stream))
    }

    pub fn behind(
        scheme: &str,
        wrap: impl Fn(TcpStream) -> Box<dyn Stream> + Send + 'static,
    ) -> Result<Self> {
        let state = Arc::new(Mutex::new(State::default()));
        let shared = state.clone();
        let address = http::serve(wrap, move |request| {
            let State { store, requests, fault } =
                &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            requests.push(request.clone());
            let faulty = fault.as_mut().and_then(|fault| fault(&request, store));
            faulty.unwrap_or_else(|| store.answer(&request))
        })?;
        Ok(Self { url: format!("{scheme}://{address}"), state })
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From now on `fault` sees each request first. With `None` it leaves that to the store.
    pub fn misbehave(
        &self,
        fault: impl FnMut(&Request, &mut Store) -> Option<Response> + Send + 'static,
    ) {
        self.state().fault = Some(Box::new(fault));
    }

    /// Gives these responses to the next requests, whatever they are, and then behaves.
    pub fn answer_next(
        &self,
        responses: impl IntoIterator<Item = Response, IntoIter: Send + 'static>,
    ) {
        let mut responses = responses.into_iter();
        self.misbehave(move |_, _| responses.next());
    }

    /// Changes an object from outside, by a merge patch.
    pub fn change(&self, path: &str, patch: &Value) {
        merge(self.state().store.objects.entry(path.to_owned()).or_default(), patch);
    }

    /// The requests since the last look.
    pub fn requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.state().requests)
    }

    pub fn lines(&self) -> Vec<String> {
        self.requests().into_iter().map(|request| request.line).collect()
    }

    /// Of those, the verb and the body of each that is no `GET`.
    pub fn writes(&self) -> Vec<(String, Value)> {
        let writes = self.requests().into_iter().filter(|request| !request.line.starts_with("GET"));
        writes.map(|request| (request.line.split(' ').take(1).collect(), request.json())).collect()
    }
}

impl Store {
    /// A server comes and goes in envelopes, and a note does not.
    pub fn answer(&mut self, request: &Request) -> Response {
        let (verb, path) = request.line.split_once(' ').unwrap_or_default();
        let is_server = path.starts_with("/v1/servers");
        let sent = if is_server { request.json()["server"].take() } else { request.json() };
        let object = match (verb, self.objects.get_mut(path)) {
            ("POST", _) if path.ends_with("/stop") => return Response::empty(204),
            ("POST", _) => self.create(path, sent, is_server),
            (_, None) => return Response::empty(404),
            ("DELETE", Some(_)) => {
                self.objects.remove(path);
                return Response::empty(204);
            }
            ("PUT", Some(object)) => {
                *object = json!({ "id": object["id"], "status": object["status"] });
                merge(object, &sent);
                object.clone()
            }
            ("PATCH", Some(object)) => {
                merge(object, &sent);
                object["revision"] = (object["revision"].as_u64().unwrap_or(0) + 1).into();
                object.clone()
            }
            (_, Some(object)) => object.clone(),
        };
        Response::json(
            200,
            &if is_server { json!({ "data": { "server": object } }) } else { object },
        )
    }

    /// Only this answer has a note's secrets.
    pub fn create(&mut self, collection: &str, mut object: Value, is_server: bool) -> Value {
        self.made += 1;
        let id = self.made;
        let own = if is_server {
            json!({ "id": id.to_string(), "status": "ready" })
        } else {
            json!({ "id": id, "revision": 1, "template": null, "password": null })
        };
        merge(&mut object, &own);
        self.objects.insert(format!("{collection}/{id}"), object.clone());
        object["shareKey"] = "share-secret".into();
        for reader in object["readers"].as_array_mut().into_iter().flatten() {
            reader["key"] =
                format!("key-of-{}", reader["name"].as_str().unwrap_or_default()).into();
        }
        object
    }
}

/// RFC 7386.
fn merge(target: &mut Value, patch: &Value) {
    let Some(changes) = patch.as_object() else { return target.clone_from(patch) };
    let mut fields = target.as_object().cloned().unwrap_or_default();
    for (name, change) in changes {
        if change.is_null() {
            fields.remove(name);
        } else {
            merge(fields.entry(name).or_insert(Value::Null), change);
        }
    }
    *target = fields.into();
}
