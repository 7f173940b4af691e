//! Starting a provider binary by hand: the way a CLI does, or under `--debug`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

/// A provider that has given its handshake.
pub struct Plugin {
    pub process: Running,
    pub address: String,
    /// The provider's certificate, in base64.
    pub certificate: String,
}

impl Plugin {
    /// The command for [`Plugin::start`]. The provider's socket goes into `folder`, where it also runs.
    pub fn command(binary: &Path, client_certificate: &[u8], folder: &Path) -> Command {
        let pem = format!(
            "-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n",
            BASE64_STANDARD.encode(client_certificate)
        );
        let mut command = Command::new(binary);
        command.env(
            "TF_PLUGIN_MAGIC_COOKIE",
            "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
        );
        command.env("PLUGIN_PROTOCOL_VERSIONS", "5,6").env("PLUGIN_CLIENT_CERT", pem);
        command.env("PLUGIN_UNIX_SOCKET_DIR", folder).current_dir(folder);
        // `cargo run` sets this, and the loader's search through it would be timed as start-up.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    pub fn start(command: &mut Command) -> Result<Self> {
        let (process, handshake) = Running::until_first_line(command)?;
        let ["1", _, _, address, "grpc", certificate] =
            handshake.split('|').collect::<Vec<_>>()[..]
        else {
            bail!("no handshake, but {handshake:?}");
        };
        Ok(Self { process, address: address.to_owned(), certificate: certificate.to_owned() })
    }
}

/// A provider under `--debug`.
pub struct Debugged {
    pub process: Running,
    /// The name and value that point a CLI at it.
    pub variable: (String, String),
}

impl Debugged {
    pub fn start(binary: &Path, folder: &Path) -> Result<Self> {
        let mut command = Command::new(binary);
        command
            .arg("--debug")
            .env("TF_LOG", "off")
            .env("PLUGIN_UNIX_SOCKET_DIR", folder)
            .current_dir(folder);
        let (process, line) = Running::until_first_line(&mut command)?;
        let (name, value) = line.split_once('=').context("it printed no variable")?;
        Ok(Self { process, variable: (name.to_owned(), value.trim_matches('\'').to_owned()) })
    }
}

/// A process that is killed when this is dropped.
pub struct Running(pub Child);

impl Running {
    fn until_first_line(command: &mut Command) -> Result<(Self, String)> {
        let mut running = Self(
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?,
        );
        let mut line = String::new();
        BufReader::new(running.0.stdout.as_mut().context("stdout is piped")?)
            .read_line(&mut line)?;
        Ok((running, line.trim_end().to_owned()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
