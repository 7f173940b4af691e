//! A Gitea of our own on loopback, which reaches no other host.

use std::fs::{self, File};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use testbed::conda::Package;
use testbed::{files, process};

const GITEA: Package = Package { name: "gitea", version: "1.25.5" };
const TIME_TO_START: Duration = Duration::from_secs(120);

pub struct Gitea {
    pub url: String,
    /// An administrator's token.
    pub token: String,
    process: Child,
    _folder: TempDir,
}

/// A program of a conda-forge package, which is installed first if need be.
pub fn program(root: &Path, package: Package, name: &str) -> Result<PathBuf> {
    let path = package.prefix(root).join("bin").join(name);
    if !path.exists() {
        package.install(root)?;
    }
    Ok(path)
}

impl Gitea {
    pub fn start(root: &Path, page_size: usize) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let home = folder.path();
        // Another user may not be able to enter the repository.
        fs::copy(program(root, GITEA, "gitea")?, home.join("gitea"))?;
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let settings = include_str!("app.ini").replace("%PORT%", &address.port().to_string());
        files::write(
            &home.join("app.ini"),
            settings.replace("%PAGE_SIZE%", &page_size.to_string()),
        )?;

        process::read(command(home)?.arg("migrate"))?;
        let create = "admin user create --admin --username admin --email admin@example.test \
                      --random-password --must-change-password=false --access-token";
        let created = process::read(command(home)?.args(create.split_whitespace()))?;
        let token = created.lines().find(|line| line.starts_with("Access token"));
        let token =
            token.and_then(|line| line.split_whitespace().last()).context("Gitea made no token")?;

        let log = File::create(home.join("web.log"))?;
        let process = command(home)?.arg("web").stdout(log.try_clone()?).stderr(log).spawn()?;
        let log = home.join("web.log");
        let mut gitea = Self {
            url: format!("http://{address}"),
            token: token.to_owned(),
            process,
            _folder: folder,
        };
        let start = Instant::now();
        while TcpStream::connect(address).is_err() {
            let is_starting =
                gitea.process.try_wait()?.is_none() && start.elapsed() < TIME_TO_START;
            ensure!(is_starting, "Gitea did not start:\n{}", fs::read_to_string(log)?);
            thread::sleep(Duration::from_millis(50));
        }
        Ok(gitea)
    }

    /// `curl`, signed in as the administrator.
    pub fn curl(&self) -> Command {
        let mut curl = anonymous_curl();
        curl.arg("--header").arg(format!("Authorization: token {}", self.token));
        curl
    }

    /// A request from outside the provider, which has to succeed. An empty answer is null.
    pub fn call(&self, verb: &str, path: &str, body: &Value) -> Result<Value> {
        let mut curl = self.curl();
        curl.args(["--request", verb, &self.api_url(path)]);
        if !body.is_null() {
            curl.args(["--header", "Content-Type: application/json", "--data", &body.to_string()]);
        }
        let answer = process::read(&mut curl).with_context(|| format!("{verb} {path}"))?;
        Ok(if answer.trim().is_empty() { Value::Null } else { serde_json::from_str(&answer)? })
    }

    pub fn get(&self, path: &str) -> Result<Value> {
        self.call("GET", path, &Value::Null)
    }

    pub fn takes_password(&self, username: &str, password: &str) -> bool {
        let credentials = format!("{username}:{password}");
        process::read(anonymous_curl().args(["--user", &credentials, &self.api_url("/user")]))
            .is_ok()
    }

    pub fn api_url(&self, path: &str) -> String {
        format!("{}/api/v1{path}", self.url)
    }

    /// What a provider needs to reach it.
    pub fn variables(&self) -> [(&str, &str); 3] {
        [("GITEA_URL", &self.url), ("GITEA_TOKEN", &self.token), ("NO_PROXY", "127.0.0.1")]
    }
}

impl Drop for Gitea {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn anonymous_curl() -> Command {
    let mut curl = Command::new("curl");
    curl.args(["--disable", "--silent", "--show-error", "--fail-with-body", "--noproxy", "*"]);
    curl
}

fn command(home: &Path) -> Result<Command> {
    let mut gitea = Command::new(home.join("gitea"));
    gitea.env_clear().env("PATH", env::var_os("PATH").unwrap_or_default()).env("USER", "gitea");
    gitea.env("HOME", home).env("GITEA_WORK_DIR", home).current_dir(home);
    gitea.arg("--config").arg(home.join("app.ini"));
    #[cfg(unix)]
    leave_root(&mut gitea, home)?;
    Ok(gitea)
}

/// Makes the command run as `nobody` if we are root, as whom Gitea refuses to run.
#[cfg(unix)]
fn leave_root(gitea: &mut Command, home: &Path) -> Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    // The copy of the program stays ours, so it tells who we are.
    if home.join("gitea").metadata()?.uid() == 0 {
        for path in [home, &home.join("app.ini")] {
            chown(path, Some(NOBODY), Some(NOBODY))?;
        }
        gitea.uid(NOBODY).gid(NOBODY);
    }
    Ok(())
}
