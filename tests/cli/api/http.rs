//! A small HTTP server on loopback, which keeps connections open.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Request {
    /// The verb and the target, such as `GET /v1/servers/1`.
    pub line: String,
    /// By their names in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: String,
    /// Counts the server's connections.
    pub connection: usize,
}

#[derive(Clone)]
pub enum Response {
    Answer { status: u16, header: String, body: String },
    HangUp,
}

pub trait Stream: Read + Write + Send {}

impl<S: Read + Write + Send> Stream for S {}

impl Request {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }
}

impl Response {
    pub fn json(status: u16, body: &Value) -> Self {
        Self::Answer { status, header: String::new(), body: body.to_string() }
    }

    pub fn empty(status: u16) -> Self {
        Self::Answer { status, header: String::new(), body: String::new() }
    }

    pub fn with(mut self, line: &str) -> Self {
        if let Self::Answer { header, .. } = &mut self {
            *header += &format!("{line}\r\n");
        }
        self
    }
}

/// Serves until the tests end, and returns `127.0.0.1:PORT`. `wrap` may put TLS on a connection.
pub fn serve(
    wrap: impl Fn(TcpStream) -> Box<dyn Stream> + Send + 'static,
    answer: impl Fn(Request) -> Response + Send + Sync + 'static,
) -> Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?.to_string();
    let answer = Arc::new(answer);
    thread::spawn(move || {
        for (number, stream) in listener.incoming().flatten().enumerate() {
            let (stream, answer) = (wrap(stream), answer.clone());
            // It ends with an error when the client hangs up.
            thread::spawn(move || converse(stream, number, &*answer));
        }
    });
    Ok(address)
}

fn converse(
    stream: Box<dyn Stream>,
    number: usize,
    answer: &impl Fn(Request) -> Response,
) -> Result<()> {
    let mut stream = BufReader::new(stream);
    while let Response::Answer { status, header, body } = answer(read(&mut stream, number)?) {
        let length = body.len();
        let text =
            format!("HTTP/1.1 {status} Mock\r\n{header}Content-Length: {length}\r\n\r\n{body}");
        stream.get_mut().write_all(text.as_bytes())?;
    }
    Ok(())
}

fn read(stream: &mut impl BufRead, connection: usize) -> Result<Request> {
    let mut lines = stream.lines();
    let first = lines.next().context("the client hung up")??;
    let mut headers = BTreeMap::new();
    for line in lines {
        let line = line?;
        let Some((name, value)) = line.split_once(": ") else { break };
        headers.insert(name.to_lowercase(), value.to_owned());
    }
    let length = headers.get("content-length").map_or(Ok(0), |length| length.parse())?;
    let mut body = String::new();
    stream.take(length).read_to_string(&mut body)?;
    Ok(Request { line: first.trim_end_matches(" HTTP/1.1").to_owned(), headers, body, connection })
}
