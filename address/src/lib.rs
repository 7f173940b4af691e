//! A provider's source address is `HOST/NAMESPACE/NAME`. Its first two parts are an [`Origin`].

#[rustfmt::skip]
mod generated;

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
/// The origin of this repository's providers, from `schema/ADDRESS`.
pub use generated::OURS;

/// The origin in a checkout where nobody has changed it.
pub const DEFAULT: &str = "terraform.local/local";

/// The source address of one of this repository's providers.
pub fn of(provider: &str) -> String {
    format!("{OURS}/{provider}")
}

/// A host and a namespace that Terraform and OpenTofu accept, spelled as they print them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// With its port, unless that is 443.
    pub host: String,
    pub namespace: String,
}

impl FromStr for Origin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_lowercase();
        let [host, namespace] = text.split('/').collect::<Vec<_>>()[..] else {
            bail!("it needs one host and one namespace");
        };
        let host = parse_host(host)?;
        check_namespace(namespace)?;
        ensure!(
            host != "terraform.io" || namespace != "builtin",
            "terraform.io/builtin is kept for the providers inside the CLI"
        );
        Ok(Self { host, namespace: namespace.to_owned() })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.host, self.namespace)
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
