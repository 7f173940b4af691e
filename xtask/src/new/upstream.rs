//! Where a new repository gets this one from: a git URL and a commit.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use toolbox::{process, workspace};

pub struct Upstream {
    pub url: String,
    pub commit: String,
    /// Ways in which the dependency may not be what its author expects.
    pub caveats: Vec<&'static str>,
}

const ONLY_HERE: &str = "only this machine can reach that URL. For CI and for others, push the \
                         commit and put the remote's URL into Cargo.toml.";
const UNCOMMITTED: &str = "this checkout has changes that are not in that commit.";

impl Upstream {
    /// The checkout's commit at `url`. With none, it is at the remote `origin` if that has the commit,
    /// and otherwise in the folder.
    pub fn of_checkout(root: &Path, url: Option<&str>) -> Result<Self> {
        ensure!(
            workspace::is_upstream(root),
            "--repository works in a checkout of the repository that this one depends on"
        );
        let git = |arguments: &[&str]| -> Result<String> {
            let printed = process::read(Command::new("git").current_dir(root).args(arguments))?;
            Ok(printed.trim().to_owned())
        };
        let commit = git(&["rev-parse", "--verify", "HEAD"])
            .context("the new repository depends on a commit, so run this in a git clone")?;
        let is_pushed =
            !git(&["branch", "--remotes", "--contains", "HEAD", "origin/*"])?.is_empty();
        let url = match url {
            Some(url) => cargo_url(url)?,
            // Its remote may hold a token, which has no place in a file that is committed.
            None if is_pushed => {
                without_login(&cargo_url(&git(&["remote", "get-url", "origin"])?)?)
            }
            None => folder_url(root)?,
        };

        let mut caveats = Vec::new();
        if url.starts_with("file:") {
            caveats.push(ONLY_HERE);
        }
        if !git(&["status", "--porcelain", "--untracked-files=no"])?.is_empty() {
            caveats.push(UNCOMMITTED);
        }
        Ok(Self { url, commit, caveats })
    }
}

/// A git location as the URL that Cargo needs. Git also takes `user@host:path` and a folder.
///
/// The `url` crate reads neither of those, and would add Unicode's tables to every build of xtask.
fn cargo_url(location: &str) -> Result<String> {
    if location.contains("://") {
        return Ok(location.to_owned());
    }
    if Path::new(location).is_dir() {
        return folder_url(Path::new(location));
    }
    let (host, path) = location
        .split_once(':')
        .ok_or_else(|| anyhow!("{location:?} is neither a git URL nor a folder"))?;
    Ok(format!("ssh://{host}/{}", path.trim_start_matches('/')))
}

fn folder_url(folder: &Path) -> Result<String> {
    let folder = std::path::absolute(folder)?;
    let path = folder.to_str().context("the folder's name is not UTF-8; pass a URL with --git")?;
    let path = path.replace('%', "%25").replace('#', "%23").replace('?', "%3F");
    Ok(format!("file:///{}", path.replace(std::path::MAIN_SEPARATOR, "/").trim_start_matches('/')))
}

/// The URL without a name and password for HTTP. Over SSH the name is a part of the address.
fn without_login(url: &str) -> String {
    if let Some((scheme @ ("http" | "https"), rest)) = url.split_once("://")
        && let Some(at) = rest.split('/').next().and_then(|authority| authority.rfind('@'))
    {
        return format!("{scheme}://{}", &rest[at + 1..]);
    }
    url.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remote_becomes_a_url_that_cargo_takes_and_that_holds_no_token() -> Result<()> {
        for (remote, url) in [
            ("https://git.test/a/b.git", "https://git.test/a/b.git"),
            ("https://me:token@git.test/a/b@c", "https://git.test/a/b@c"),
            ("git@git.test:a/b.git", "ssh://git@git.test/a/b.git"),
            ("ssh://git@git.test:22/a/b", "ssh://git@git.test:22/a/b"),
        ] {
            assert_eq!(without_login(&cargo_url(remote)?), url);
        }
        assert!(cargo_url("no-such-folder").is_err());
        Ok(())
    }
}
