//! moto, a mock of AWS, on loopback.

use std::env;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use toolbox::process;

const VERSION: &str = "5.2.7";
const TIME_TO_START: Duration = Duration::from_secs(120);

/// A running moto server, which is stopped when dropped.
pub struct Moto {
    server: Child,
    address: SocketAddr,
}

/// The server from PyPI, which is installed under `target/tools` if it is not there.
pub fn installed(root: &Path) -> Result<PathBuf> {
    let prefix = root.join(format!("target/tools/moto-{VERSION}"));
    let server = prefix.join("bin/moto_server");
    if !server.exists() {
        eprintln!("Getting moto {VERSION} from PyPI into {}", prefix.display());
        process::read(Command::new("python3").args(["-m", "venv"]).arg(&prefix))?;
        let package = format!("moto[server]=={VERSION}");
        process::read(Command::new(prefix.join("bin/pip")).args(["install", &package]))?;
    }
    Ok(server)
}

impl Moto {
    pub fn start(program: &Path, home: &Path) -> Result<Self> {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let mut command = Command::new(program);
        command.args(["--host", &address.ip().to_string(), "--port", &address.port().to_string()]);
        command.env("HOME", home).env("MOTO_IAM_LOAD_MANAGED_POLICIES", "true");
        confine(&mut command, address);
        let server = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let server = server.with_context(|| format!("cannot start {}", program.display()))?;
        let (mut moto, start) = (Self { server, address }, Instant::now());
        while TcpStream::connect(address).is_err() {
            let is_starting = moto.server.try_wait()?.is_none() && start.elapsed() < TIME_TO_START;
            ensure!(is_starting, "{} does not listen on {address}", program.display());
            thread::sleep(Duration::from_millis(200));
        }
        Ok(moto)
    }

    /// Points a command at this server, and leaves it no other AWS to reach.
    pub fn serve(&self, mut command: Command) -> Command {
        confine(&mut command, self.address);
        command
    }
}

impl Drop for Moto {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

fn confine(command: &mut Command, address: SocketAddr) {
    for (name, _) in env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if upper.starts_with("AWS_") || upper.ends_with("_PROXY") {
            command.env_remove(name);
        }
    }
    command.envs([("AWS_ACCESS_KEY_ID", "mock"), ("AWS_SECRET_ACCESS_KEY", "mock")]);
    command.env("AWS_EC2_METADATA_DISABLED", "true");
    // S3 Control puts the account in front of the endpoint's host, so moto is the proxy too.
    for name in ["AWS_ENDPOINT_URL", "HTTP_PROXY", "HTTPS_PROXY"] {
        command.env(name, format!("http://{address}"));
    }
}
