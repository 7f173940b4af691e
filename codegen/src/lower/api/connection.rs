//! A provider's URL and credentials.

use super::call::check_path;
use crate::grammar::Key;
use crate::grammar::api::{basic, connection, header, setting};
use crate::grammar::file::{UNKNOWN_SETTINGS_WORDS, provider};
use crate::intern;
use crate::lower::Lowering;
use crate::lower::scope::Scope;
use crate::mistakes::Span;
use crate::model::api::{Authentication, Connection, Setting};
use crate::model::{Kind, Type, UnknownSettings};
use crate::node::Node;

#[derive(Clone, Copy, PartialEq)]
enum Secrecy {
    Public,
    Secret,
}

impl Lowering<'_> {
    pub(super) fn connection(&mut self, file: &Node, node: &Node, scope: &Scope) -> Connection {
        if file.word_of(provider::UNKNOWN_SETTINGS, &UNKNOWN_SETTINGS_WORDS)
            == Some(UnknownSettings::Accept)
        {
            let why = "cannot be `accept`, since `api` needs every setting; remove it";
            self.forbid(file, [provider::UNKNOWN_SETTINGS], why);
        }
        let base_path = node.get(connection::BASE_PATH).and_then(|written| {
            self.accept(&written.at, check_path(written.text()?))?;
            Some(intern::text(written.text()?.trim_end_matches('/')))
        });
        let mut headers = Vec::new();
        for entry in node.entries_of(connection::HEADERS) {
            let name = self.header_name(&entry.key, &entry.at);
            headers.extend(name.zip(entry.value.text().map(intern::text)));
        }
        let authentications =
            [self.bearer(node, scope), self.key_in_header(node, scope), self.basic(node, scope)];
        Connection {
            url: self.setting(node, connection::URL, Secrecy::Public, scope).unwrap_or_default(),
            base_path: base_path.unwrap_or_default(),
            authentications: authentications.into_iter().flatten().collect(),
            headers,
        }
    }

    /// The default of `unknown_settings`. A provider with `api` refuses them, since its client is
    /// made from known settings only.
    pub(in crate::lower) fn default_for_unknown_settings(&self) -> UnknownSettings {
        let is_connection = self.has_api && self.kind == Kind::Provider;
        if is_connection { UnknownSettings::Refuse } else { UnknownSettings::default() }
    }

    fn bearer(&mut self, node: &Node, scope: &Scope) -> Option<Authentication> {
        let token = self.setting(node, connection::BEARER, Secrecy::Secret, scope)?;
        Some(Authentication::Bearer { token })
    }

    fn key_in_header(&mut self, node: &Node, scope: &Scope) -> Option<Authentication> {
        let node = node.get(connection::HEADER)?;
        let value = self.setting(node, header::VALUE, Secrecy::Secret, scope)?;
        let name = node.get(header::NAME)?;
        Some(Authentication::Header {
            name: self.header_name(name.text()?, &name.at)?,
            prefix: intern::text(node.text_of(header::PREFIX).unwrap_or_default()),
            value,
        })
    }

    fn basic(&mut self, node: &Node, scope: &Scope) -> Option<Authentication> {
        let node = node.get(connection::BASIC)?;
        let username = self.setting(node, basic::USERNAME, Secrecy::Public, scope);
        let password = self.setting(node, basic::PASSWORD, Secrecy::Secret, scope);
        Some(Authentication::Basic { username: username?, password: password? })
    }

    fn setting(
        &mut self,
        node: &Node,
        key: Key,
        secrecy: Secrecy,
        scope: &Scope,
    ) -> Option<Setting> {
        let entry = node.sound_entry(key)?;
        let node = &entry.value;
        if node.entries().is_empty() {
            return self.refuse(&entry.at, format!("`{key}` is empty; add `from` or `env`"));
        }
        let mut attribute = None;
        if let Some(name) = node.get(setting::FROM) {
            let named = self.sibling(name, scope)?;
            if named.ty() != Type::String {
                self.report(&name.at, "a setting is text; name a string attribute");
            } else if secrecy == Secrecy::Secret && !named.sensitive {
                let message =
                    format!("`{}` holds a secret; add `sensitive: true` to it", named.name);
                self.report(&name.at, message);
            } else if named.default.is_some() && node.has(setting::ENV) {
                let message = format!(
                    "`{}` has a default, so `env` would never be read; move the default here",
                    named.name
                );
                self.report(&name.at, message);
            }
            attribute = Some(named.name);
        }
        Some(Setting {
            attribute,
            variable: node.text_of(setting::ENV).map(intern::text),
            default: node.text_of(setting::DEFAULT).map(intern::text),
        })
    }

    fn header_name(&mut self, name: &str, at: &Span) -> Option<&'static str> {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
        if name.is_empty() || !name.chars().all(is_allowed) {
            return self.refuse(at, "this is no header's name; write it like `X-Api-Key`");
        }
        Some(intern::text(name))
    }
}
