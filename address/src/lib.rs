//! A provider's source address is `[HOST/]NAMESPACE/NAME`. All but the name is its [`Origin`].

#[rustfmt::skip]
mod generated;

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
/// The origin of this repository's providers, from `schema/ADDRESS`.
pub use generated::OURS;

/// The origin in a checkout where nobody has changed it.
pub const DEFAULT: &str = "terraform.local/local";

/// The path, from a repository's root, of the file that holds the origin of its providers.
pub const SETTING: &str = "schema/ADDRESS";

/// The hosts of the two public registries. Each CLI completes an address that has no host with its
/// own.
const PUBLIC_REGISTRIES: [&str; 2] = ["registry.terraform.io", "registry.opentofu.org"];

/// The source address of one of this repository's providers.
pub fn of(provider: &str) -> String {
    format!("{OURS}/{provider}")
}

/// The file that lies beside a released program and holds its licence notices. It must not start
/// with the program's name, or a CLI could take it for the provider.
pub fn notices_beside(program_file: &str) -> String {
    format!("NOTICES_{}.txt", program_file.trim_end_matches(".exe"))
}

/// A host and a namespace that Terraform and OpenTofu accept, spelled as they print them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The host, with its port unless that is 443. `None` stands for the public registry of
    /// whichever CLI runs.
    pub host: Option<String>,
    pub namespace: String,
}

impl Origin {
    /// Reads the text of [`SETTING`].
    pub fn from_setting(text: &str) -> Result<Self> {
        let lines: Vec<_> = text
            .trim_start_matches('\u{feff}')
            .lines()
            .map(|line| line.split('#').next().unwrap_or_default().trim())
            .filter(|line| !line.is_empty())
            .collect();
        let [line] = lines[..] else {
            bail!("write one line, HOST/NAMESPACE or NAMESPACE, besides comments");
        };
        line.parse().with_context(|| format!("{line:?} is neither HOST/NAMESPACE nor NAMESPACE"))
    }

    /// A provider's address, as a configuration writes it.
    pub fn source(&self, provider: &str) -> String {
        format!("{self}/{provider}")
    }

    /// Every `HOST/NAMESPACE/NAME` that a CLI may take that address for.
    pub fn full_addresses(&self, provider: &str) -> Vec<String> {
        match self.host {
            Some(_) => vec![self.source(provider)],
            None => in_public_registries(&self.source(provider)),
        }
    }
}

/// The full addresses that `NAMESPACE/NAME` stands for, one in each CLI's public registry.
fn in_public_registries(address: &str) -> Vec<String> {
    PUBLIC_REGISTRIES.map(|host| format!("{host}/{address}")).into()
}

impl Default for Origin {
    fn default() -> Self {
        DEFAULT.parse().expect("the default is an origin")
    }
}

impl FromStr for Origin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_lowercase();
        let (host, namespace) = match text.split('/').collect::<Vec<_>>()[..] {
            [namespace] => (None, namespace),
            [host, namespace] => (Some(parse_host(host)?), namespace),
            _ => bail!("it needs one namespace, after at most one host"),
        };
        check_namespace(namespace)?;
        ensure!(
            host.as_deref() != Some("terraform.io") || namespace != "builtin",
            "terraform.io/builtin is kept for the providers inside the CLI"
        );
        Ok(Self { host, namespace: namespace.to_owned() })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.host {
            Some(host) => write!(f, "{host}/{}", self.namespace),
            None => f.write_str(&self.namespace),
        }
    }
}

const LABEL_RULE: &str = "letters and digits, with dashes only between them";

fn parse_host(text: &str) -> Result<String> {
    const HTTPS_PORT: u16 = 443;

    let (name, port) = match text.split_once(':') {
        Some((name, port)) => {
            (name, port.parse().ok().with_context(|| format!("{port:?} is no port number"))?)
        }
        None => (text, HTTPS_PORT),
    };
    for label in name.strip_suffix('.').unwrap_or(name).split('.') {
        ensure!(is_label(label), "each part of the host {name:?} must be {LABEL_RULE}");
        // DNS keeps this form for encodings such as `xn--`, and the CLIs want such a name decoded.
        ensure!(
            label.get(2..4) != Some("--"),
            "{label:?} in the host may not have dashes as its third and fourth characters"
        );
    }
    Ok(if port == HTTPS_PORT { name.to_owned() } else { format!("{name}:{port}") })
}

fn check_namespace(namespace: &str) -> Result<()> {
    ensure!(
        !namespace.contains('.'),
        "the namespace {namespace:?} may not hold a dot; if that is a host, put a namespace after it"
    );
    ensure!(is_label(namespace), "the namespace {namespace:?} must be {LABEL_RULE}");
    ensure!(!namespace.contains("--"), "the namespace {namespace:?} has two dashes in a row");
    Ok(())
}

fn is_label(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
        && text.ends_with(char::is_alphanumeric)
        && text.chars().all(|character| character.is_alphanumeric() || character == '-')
}
