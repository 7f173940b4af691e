//! Where the example's webhook sends its messages.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use ring::hmac;

pub struct Receiver {
    pub url: String,
    messages: mpsc::Receiver<Result<Message>>,
}

struct Message {
    signature: Vec<u8>,
    body: Vec<u8>,
}

impl Receiver {
    pub fn start() -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let url = format!("http://{}/", listener.local_addr()?);
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            listener.incoming().flatten().try_for_each(|stream| sender.send(read(&stream)))
        });
        Ok(Self { url, messages })
    }

    /// Whether the next message is signed with this secret, which no answer of Gitea's shows.
    pub fn is_next_signed_with(&self, secret: &str) -> Result<bool> {
        let next = self.messages.recv_timeout(Duration::from_secs(60));
        let Message { signature, body } = next.context("the webhook sent nothing")??;
        let key = hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes());
        Ok(hmac::verify(&key, &body, &signature).is_ok())
    }
}

fn read(mut stream: &TcpStream) -> Result<Message> {
    let mut reader = BufReader::new(stream);
    let mut message = Message { signature: Vec::new(), body: Vec::new() };
    for line in (&mut reader).lines().skip(1) {
        match line?.to_lowercase().split_once(": ") {
            Some(("content-length", length)) => message.body = vec![0; length.parse()?],
            Some(("x-gitea-signature", digits)) => message.signature = hex::decode(digits)?,
            Some(_) => {}
            None => break,
        }
    }
    reader.read_exact(&mut message.body)?;
    stream.write_all(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")?;
    Ok(message)
}
