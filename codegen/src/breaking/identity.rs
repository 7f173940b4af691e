//! Changes to a resource's identity, which is both stored and written in import blocks.

use std::collections::BTreeMap;

use crate::model::{Definition, Identity, Type};

pub fn changes(old: &Definition, new: &Definition) -> Vec<String> {
    let Some(before) = &old.identity else { return Vec::new() };
    let Some(after) = &new.identity else { return vec!["it lost its identity".to_owned()] };

    let mut changes = Vec::new();
    for name in before.names().filter(|name| !after.names().any(|kept| kept == *name)) {
        changes.push(format!("`{name}` is no longer in its identity"));
    }
    for name in after.required.iter().filter(|name| !before.required.contains(name)) {
        changes.push(format!("an import by identity must now give `{name}`"));
    }
    let (from, to) = (before.version, after.version);
    if to < from {
        changes.push(format!("its identity's version went down from {from} to {to}"));
    } else if to == from && types(before, old) != types(after, new) {
        changes.push(format!("its identity changed with no new version; it is still {from}"));
    }
    changes
}

fn types(identity: &Identity, resource: &Definition) -> BTreeMap<&'static str, Type> {
    let attributes = identity.names().filter_map(|name| resource.body.find(name));
    attributes.map(|attribute| (attribute.name, attribute.ty())).collect()
}
