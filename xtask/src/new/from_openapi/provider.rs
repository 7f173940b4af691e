//! The provider's own file: the API's URL, and the ways to sign in.

use std::collections::BTreeMap;

use anyhow::Result;
use heck::ToShoutySnakeCase;
use openapiv3::{APIKeyLocation, ReferenceOr, SecurityScheme, Server};

use super::document::Document;
use super::guess::{Guess, Guesses};
use crate::new::yaml::{Mapping, NOT_DESCRIBED};

/// The attributes of the provider block so far.
struct Settings<'a> {
    provider: &'a str,
    attributes: Mapping,
}

pub fn keys(provider: &str, document: &Document, guesses: &mut Guesses) -> Result<Mapping> {
    let mut settings = Settings { provider, attributes: Mapping::default() };
    let mut api = Mapping::default();

    let servers: Vec<Server> = document.part(&["servers"])?.unwrap_or_default();
    let server = servers.first().map_or("", |server| server.url.trim_end_matches('/'));
    let mut url = settings.add("url", "The API's URL.", false);
    // A default in plain HTTP would send the credentials unencrypted, unasked.
    if server.starts_with("https://") && !server.contains('{') {
        url.text("default", server);
    }
    api.inline("url", &url);
    if server.starts_with('/') && !server.starts_with("//") && !server.contains('{') {
        api.text("base_path", server);
    }
    sign_in(&mut api, &mut settings, document, guesses)?;

    let mut keys = Mapping::default();
    keys.text("description", NOT_DESCRIBED);
    keys.nested("api", &api);
    keys.nested("attributes", &settings.attributes);
    keys.made_up_example(&[("config", &format!("provider \"{provider}\" {{}}"))]);
    Ok(keys)
}

fn sign_in(
    api: &mut Mapping,
    settings: &mut Settings<'_>,
    document: &Document,
    guesses: &mut Guesses,
) -> Result<()> {
    let schemes: BTreeMap<String, ReferenceOr<SecurityScheme>> =
        document.part(&["components", "securitySchemes"])?.unwrap_or_default();
    let (mut has_bearer, mut has_basic, mut header) = (false, false, None);
    for (name, scheme) in schemes {
        match document.resolve(scheme)? {
            SecurityScheme::HTTP { scheme, .. } if scheme.eq_ignore_ascii_case("basic") => {
                has_basic = true
            }
            SecurityScheme::HTTP { scheme, .. } if scheme.eq_ignore_ascii_case("bearer") => {
                has_bearer = true
            }
            SecurityScheme::APIKey { location: APIKeyLocation::Header, name: own, .. }
                if !own.eq_ignore_ascii_case("authorization") =>
            {
                header.get_or_insert(own);
            }
            SecurityScheme::APIKey { location: APIKeyLocation::Header, .. }
            | SecurityScheme::OAuth2 { .. }
            | SecurityScheme::OpenIDConnect { .. } => {
                guesses.add(Guess::Authentication, &format!("{name} is taken for a bearer token"));
                has_bearer = true;
            }
            SecurityScheme::APIKey { .. } | SecurityScheme::HTTP { .. } => {
                guesses.add(Guess::Authentication, &format!("{name} is left out"));
            }
        }
    }
    if has_bearer {
        api.inline("bearer", &settings.add("token", "An access token.", true));
    }
    match header {
        // Beside a token, such a header is more often an option than a way to sign in.
        Some(name) if has_bearer => {
            guesses.add(Guess::Authentication, &format!("the header {name} is left out"))
        }
        Some(name) => {
            let mut keys = Mapping::default();
            keys.text("name", &name);
            keys.inline("value", &settings.add("api_key", "An API key.", true));
            api.nested("header", &keys);
        }
        None => {}
    }
    if has_basic {
        let mut keys = Mapping::default();
        keys.inline("username", &settings.add("username", "A user's name.", false));
        keys.inline("password", &settings.add("password", "That user's password.", true));
        api.nested("basic", &keys);
    }
    Ok(())
}

impl Settings<'_> {
    /// Adds an attribute, and returns the setting that reads it or a variable of its name.
    fn add(&mut self, name: &str, description: &str, is_secret: bool) -> Mapping {
        let mut attribute = Mapping::default();
        attribute.text("type", "string");
        attribute.flag("optional", true);
        attribute.flag("sensitive", is_secret);
        attribute.text("description", description);
        self.attributes.inline(name, &attribute);

        let mut setting = Mapping::default();
        setting.text("from", name);
        setting.text("env", &format!("{}_{name}", self.provider).to_shouty_snake_case());
        setting
    }
}
