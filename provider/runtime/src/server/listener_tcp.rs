//! A port on the loopback address, for Windows.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context, Result};
use tokio::net::{TcpListener, TcpStream};

pub const NETWORK: &str = "tcp";

pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
}

impl Listener {
    pub fn bind() -> Result<Self> {
        let min = port_in("PLUGIN_MIN_PORT");
        let max = port_in("PLUGIN_MAX_PORT");
        let socket = (min..=max)
            .find_map(|port| std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port)).ok())
            .with_context(|| format!("no port from {min} to {max} is free"))?;
        socket.set_nonblocking(true)?;
        Ok(Self { address: socket.local_addr()?, socket: TcpListener::from_std(socket)? })
    }

    pub fn address(&self) -> String {
        self.address.to_string()
    }

    pub async fn accept(&self) -> io::Result<TcpStream> {
        let (stream, _) = self.socket.accept().await?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }
}

/// The port that a variable names, or else 0, which asks the system for any free one.
fn port_in(variable: &str) -> u16 {
    std::env::var(variable).ok().and_then(|port| port.parse().ok()).unwrap_or(0)
}
