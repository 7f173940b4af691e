//! A server of static files on loopback, with a certificate authority of its own.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

/// It serves until the tests end.
pub struct Server {
    pub address: SocketAddr,
    /// The certificate that a client has to trust, in PEM.
    pub authority: String,
}

impl Server {
    pub fn start(folder: &Path) -> Result<Self> {
        let mut authority = CertificateParams::new([])?;
        authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        authority.distinguished_name.push(DnType::CommonName, "Test authority");
        let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate()?)?;
        let key = KeyPair::generate()?;
        let certificate = CertificateParams::new([Ipv4Addr::LOCALHOST.to_string()])?
            .signed_by(&key, &authority)?;

        #[allow(deprecated, reason = "it is the provider that the runtime uses")]
        let crypto = Arc::new(rustls::crypto::ring::default_provider());
        let key = PrivateKeyDer::Pkcs8(key.serialize_der().into());
        let config = ServerConfig::builder_with_provider(crypto)
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![certificate.into()], key)?;

        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let address = listener.local_addr()?;
        let files = Arc::new(Files { folder: folder.to_owned(), tls: Arc::new(config) });
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let files = Arc::clone(&files);
                // A request that fails here fails the CLI's command, and with it the test.
                thread::spawn(move || files.answer(stream));
            }
        });
        let encoded = BASE64_STANDARD.encode(authority.der());
        let authority =
            format!("-----BEGIN CERTIFICATE-----\n{encoded}\n-----END CERTIFICATE-----\n");
        Ok(Self { address, authority })
    }
}

struct Files {
    folder: PathBuf,
    tls: Arc<ServerConfig>,
}

impl Files {
    /// As plain as a server gets: no index pages, no redirects, and a type from the extension alone.
    fn answer(&self, stream: TcpStream) -> Result<()> {
        let mut stream = StreamOwned::new(ServerConnection::new(Arc::clone(&self.tls))?, stream);
        let head: Vec<String> = BufReader::new(&mut stream)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let request = head.first().context("no request")?;
        let path = request.split([' ', '?']).nth(1).context("no path")?.trim_start_matches('/');

        let (status, body) = match fs::read(self.folder.join(path)) {
            Ok(body) if !path.contains("..") => ("200 OK", body),
            _ => ("404 Not Found", Vec::new()),
        };
        let kind = if path.ends_with(".json") { "json" } else { "octet-stream" };
        write!(
            stream,
            "HTTP/1.1 {status}\r\nContent-Type: application/{kind}\r\nContent-Length: {}\r\n\
             Connection: close\r\n\r\n",
            body.len()
        )?;
        if !request.starts_with("HEAD") {
            stream.write_all(&body)?;
        }
        stream.conn.send_close_notify();
        Ok(stream.flush()?)
    }
}
