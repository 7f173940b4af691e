//! Starting a provider binary the way a CLI does.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

/// A provider process that has given its handshake. Dropping it kills the process.
pub struct Plugin {
    pub process: Child,
    pub address: String,
    /// The provider's certificate, in base64.
    pub certificate: String,
}

impl Plugin {
    /// The command for [`Plugin::start`]. The provider's socket goes into `folder`, where it also runs.
    pub fn command(binary: &Path, client_certificate_pem: &str, folder: &Path) -> Command {
        let mut command = Command::new(binary);
        command.env(
            "TF_PLUGIN_MAGIC_COOKIE",
            "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
        );
        command
            .env("PLUGIN_PROTOCOL_VERSIONS", "5,6")
            .env("PLUGIN_CLIENT_CERT", client_certificate_pem);
        command.env("PLUGIN_UNIX_SOCKET_DIR", folder).current_dir(folder);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        command
    }

    pub fn start(command: &mut Command) -> Result<Self> {
        let mut plugin =
            Self { process: command.spawn()?, address: String::new(), certificate: String::new() };
        let mut handshake = String::new();
        BufReader::new(plugin.process.stdout.as_mut().context("stdout is not piped")?)
            .read_line(&mut handshake)?;
        let ["1", _, _, address, "grpc", certificate] =
            handshake.trim_end().split('|').collect::<Vec<_>>()[..]
        else {
            anyhow::bail!("no handshake, but {handshake:?}");
        };
        (plugin.address, plugin.certificate) = (address.to_owned(), certificate.to_owned());
        Ok(plugin)
    }
}

impl Drop for Plugin {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
