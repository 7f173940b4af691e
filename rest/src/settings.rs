//! A client from the provider block and the environment.

use provider_runtime::{Diagnostic, ProviderBlock, Result, Wire};
use schema_core::api::{Authentication, Connection, Setting};

use crate::client::{Client, Credentials};
use crate::instance::Instance;

/// The client that `connection` describes, for a block whose settings are all known.
pub fn connect(connection: &Connection, block: &(impl ProviderBlock + Wire)) -> Result<Client> {
    let block = Instance::of(block);
    let Some(url) = value_of(connection.url, &block) else {
        let detail = format!("Set {} to the API's URL.", connection.url);
        return Err(Diagnostic::error("Missing URL", detail));
    };
    let base_url = format!("{}{}", url.trim_end_matches('/'), connection.base_path);
    let mut client = Client::new(&base_url, credentials(&connection.authentications, &block)?)?;
    for (name, value) in &connection.headers {
        client = client.with_header(name, value)?;
    }
    Ok(client)
}

/// The credentials of the first way to sign in whose settings all have a value. If the block sets
/// an attribute of any way, only such ways count, so that a stray variable cannot sign in as
/// someone else.
fn credentials(ways: &[Authentication], block: &Instance) -> Result<Credentials> {
    if ways.is_empty() {
        return Ok(Credentials::None);
    }
    let is_named = |way: &Authentication| {
        let mut attributes = way.settings().into_iter().filter_map(|setting| setting.attribute);
        attributes.any(|attribute| block.text(attribute).is_some())
    };
    let mut candidates: Vec<_> = ways.iter().copied().filter(is_named).collect();
    if candidates.is_empty() {
        candidates = ways.to_vec();
    }
    candidates.iter().find_map(|way| complete(way, block)).ok_or_else(|| missing(&candidates))
}

fn complete(way: &Authentication, block: &Instance) -> Option<Credentials> {
    Some(match *way {
        Authentication::Bearer { token } => Credentials::Bearer(value_of(token, block)?),
        Authentication::Header { name, prefix, value } => Credentials::Header {
            name: name.to_owned(),
            prefix: prefix.to_owned(),
            value: value_of(value, block)?,
        },
        Authentication::Basic { username, password } => Credentials::Basic {
            username: value_of(username, block)?,
            password: value_of(password, block)?,
        },
    })
}

/// A setting's value: from the block, or else the environment, or else its default. An empty
/// variable counts as unset. An empty attribute does not, since the block chose it.
fn value_of(setting: Setting, block: &Instance) -> Option<String> {
    let in_environment = || std::env::var(setting.variable?).ok().filter(|text| !text.is_empty());
    let in_block = setting.attribute.and_then(|attribute| block.text(attribute));
    in_block.or_else(in_environment).or_else(|| setting.default.map(str::to_owned))
}

fn missing(ways: &[Authentication]) -> Diagnostic {
    let mut choices = Vec::new();
    for way in ways {
        let needed = way.settings().into_iter().filter(|setting| setting.default.is_none());
        choices.push(Vec::from_iter(needed.map(|setting| setting.to_string())).join(", and "));
    }
    Diagnostic::error("Missing credentials", format!("Set {}.", choices.join(". Or set ")))
}
