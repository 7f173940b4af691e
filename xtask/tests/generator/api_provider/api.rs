//! The API that the page describes, on loopback.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Context, Result};
use serde_json::{Value, json};

pub const TOKEN: &str = "open-sesame";

#[derive(Clone)]
pub struct Api {
    pub endpoint: String,
    shared: Arc<(Mutex<State>, Condvar)>,
}

#[derive(Default)]
pub struct State {
    /// By id.
    pub servers: BTreeMap<String, Value>,
    /// No server turns ready.
    pub is_stuck: bool,
    /// A `POST` makes its server, and is not answered.
    pub holds_answers: bool,
    /// The id of each server that was restarted.
    pub restarted: Vec<String>,
    made: usize,
}

struct Request {
    method: String,
    path: String,
    is_authorised: bool,
    body: Value,
}

impl Api {
    pub fn start() -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let api =
            Self { endpoint: format!("http://{}", listener.local_addr()?), shared: Arc::default() };
        let server = api.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let server = server.clone();
                // A provider that was interrupted hangs up, which is no failure.
                thread::spawn(move || server.serve(&stream).ok());
            }
        });
        Ok(api)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.shared.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn release_answers(&self) {
        self.state().holds_answers = false;
        self.shared.1.notify_all();
    }

    pub fn ids(&self) -> Vec<String> {
        self.state().servers.keys().cloned().collect()
    }

    fn serve(&self, mut stream: &TcpStream) -> Result<()> {
        let request = Request::read(stream)?;
        let is_post = request.method == "POST";
        let (status, body) = self.state().answer(request);
        drop(self.shared.1.wait_while(self.state(), |state| is_post && state.holds_answers));
        let body = body.to_string();
        let head =
            format!("HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {}", body.len());
        Ok(write!(stream, "{head}\r\n\r\n{body}")?)
    }
}

impl State {
    fn answer(&mut self, request: Request) -> (u16, Value) {
        let id = request.path.strip_prefix("/servers/").unwrap_or_default();
        match (request.method.as_str(), self.servers.get_mut(id)) {
            _ if !request.is_authorised => (401, json!({})),
            ("GET", None) if request.path == "/servers" => {
                (200, self.servers.values().cloned().collect())
            }
            ("POST", None) if request.path == "/servers" => {
                self.made += 1;
                let id = format!("srv-{}", self.made);
                let mut server = json!({ "id": id });
                configure(&mut server, &request.body);
                self.servers.insert(id, server.clone());
                (201, server)
            }
            ("POST", None) if id.ends_with("/restart") => {
                let id = id.trim_end_matches("/restart");
                self.restarted.push(id.to_owned());
                (if self.servers.contains_key(id) { 200 } else { 404 }, json!({}))
            }
            // A server is starting when it is first looked at, and ready afterwards.
            ("GET", Some(server)) => {
                let seen = server.clone();
                if !self.is_stuck {
                    server["status"] = "ready".into();
                    server["ipAddress"] = id.replace("srv-", "192.0.2.").into();
                }
                (200, seen)
            }
            ("PUT", Some(server)) => {
                configure(server, &request.body);
                (200, server.clone())
            }
            ("DELETE", Some(_)) => (200, self.servers.remove(id).into()),
            _ => (404, json!({})),
        }
    }
}

fn configure(server: &mut Value, wanted: &Value) {
    server["status"] = "starting".into();
    server["name"] = wanted["name"].clone();
    server["cpuCount"] = wanted["cpuCount"].clone();
    // It has a layout of its own for a policy, and the empty string for none.
    let policy =
        wanted["policy"].as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    server["policy"] = policy.map(|policy| format!("{policy:#}")).unwrap_or_default().into();
}

impl Request {
    fn read(stream: &TcpStream) -> Result<Self> {
        let mut reader = BufReader::new(stream);
        let lines = reader.by_ref().lines().map_while(Result::ok);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let header = |wanted: &str| {
            let mut headers = head.iter().filter_map(|line| line.split_once(": "));
            headers.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
        };
        let mut body = Vec::new();
        reader.take(header("Content-Length").unwrap_or("0").parse()?).read_to_end(&mut body)?;
        let mut words = head.first().context("no request")?.split(' ').map(str::to_owned);
        Ok(Self {
            method: words.next().context("no method")?,
            path: words.next().context("no path")?,
            is_authorised: header("Authorization") == Some(&format!("Bearer {TOKEN}")),
            body: serde_json::from_slice(&body).unwrap_or_default(),
        })
    }
}
