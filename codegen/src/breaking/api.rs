//! Changes under `api` that affect a user's settings or import ids. A call's path and verb are not
//! compared: they follow the API, and concern only the provider.

use crate::model::Definition;
use crate::model::api::{Api, Connection};

pub fn changes(old: &Definition, new: &Definition) -> Vec<String> {
    let mut changes = Vec::new();
    if let (Some(Api::Connection(before)), Some(Api::Connection(after))) = (&old.api, &new.api) {
        changes.extend(connection(before, after));
    }
    if let (Some(before), Some(after)) = (import_id(old), import_id(new))
        && before != after
    {
        changes.push(format!("its import id changed from `{before}` to `{after}`"));
    }
    changes
}

fn connection(old: &Connection, new: &Connection) -> Vec<String> {
    let mut changes = Vec::new();
    let sources = |connection: &Connection| {
        let sources =
            connection.settings().flat_map(|setting| [setting.attribute, setting.variable]);
        Vec::from_iter(sources.flatten())
    };
    for source in sources(old) {
        if !sources(new).contains(&source) {
            changes.push(format!("it no longer reads `{source}`"));
        }
    }
    if old.url.default.is_some() && old.url.default != new.url.default {
        changes.push("its default URL changed".to_owned());
    }
    if old.authentications.is_empty() && !new.authentications.is_empty() {
        changes.push("it now needs credentials".to_owned());
    }
    changes
}

/// The form of the resource's import id, as a template. `None` if a hook reads the id, or nothing
/// does.
fn import_id(definition: &Definition) -> Option<String> {
    let Some(Api::Calls(calls)) = &definition.api else { return None };
    let whole =
        definition.import.as_ref()?.into.as_ref().map(|attribute| format!("{{{attribute}}}"));
    calls.import_id.map(str::to_owned).or(whole)
}
