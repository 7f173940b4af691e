//! The changes between two models that would break a configuration or a stored state.

use std::mem::discriminant;

use crate::grammar::constraint::key_of;
use crate::model::{
    Attribute, Body, Constraint, Definition, Function, Group, Header, Kind, Mode, Provider, Quota,
    Shape,
};

/// One sentence for each change that would break users of `before`.
pub fn changes(before: &[Provider], after: &[Provider]) -> Vec<String> {
    let mut found = Vec::new();
    for old in before {
        let Some(new) = after.iter().find(|new| new.name == old.name) else {
            found.push(format!("provider {}: it was removed", old.name));
            continue;
        };
        let mut add = |subject: String, changes: Vec<String>| {
            found.extend(changes.into_iter().map(|change| format!("{subject}: {change}")));
        };
        let subject = |header: &Header| format!("{} {}", header.kind, header.full_name);
        let is_same = |old: &Header, new: &Header| (old.kind, &old.name) == (new.kind, &new.name);
        let removed = || vec!["it was removed".to_owned()];

        add(subject(&old.block.header), definition(&old.block, &new.block));
        add(format!("provider_meta {}", old.name), Comparison::of(&old.meta, &new.meta, 0).found);
        for old in &old.definitions {
            let new = new.definitions.iter().find(|new| is_same(&old.header, &new.header));
            add(subject(&old.header), new.map_or_else(removed, |new| definition(old, new)));
        }
        for old in &old.functions {
            let new = new.functions.iter().find(|new| is_same(&old.header, &new.header));
            add(subject(&old.header), new.map_or_else(removed, |new| function(old, new)));
        }
    }
    found
}

fn definition(old: &Definition, new: &Definition) -> Vec<String> {
    let Comparison { mut found, changes_state, .. } =
        Comparison::of(&old.body, &new.body, old.version);
    if new.version < old.version {
        found.push(format!("its schema version went down from {} to {}", old.version, new.version));
    } else if changes_state && new.version == old.version && old.header.kind == Kind::Resource {
        found.push(format!(
            "its state changed with no new schema version; it is still {}",
            old.version
        ));
    }
    if old.import.is_some() && new.import.is_none() {
        found.push("it can no longer be imported".to_owned());
    }
    let dropped =
        old.moves.iter().filter(|old| new.moves.iter().all(|new| new.type_name != old.type_name));
    found.extend(
        dropped.map(|source| format!("it no longer takes state from {}", source.type_name)),
    );
    found
}

fn function(old: &Function, new: &Function) -> Vec<String> {
    let mut found = Vec::new();
    if old.returns != new.returns {
        found.push(format!("its result changed type from {} to {}", old.returns, new.returns));
    }
    if old.parameters.len() != new.parameters.len()
        || old.variadic.is_some() && new.variadic.is_none()
    {
        found.push("it takes another number of arguments".to_owned());
    }
    for (old, new) in
        old.parameters.iter().zip(&new.parameters).chain(old.variadic.iter().zip(&new.variadic))
    {
        if old.ty != new.ty {
            found.push(format!("`{}` changed type from {} to {}", old.name, old.ty, new.ty));
        }
        if old.allow_null && !new.allow_null || old.allow_unknown && !new.allow_unknown {
            found.push(format!("`{}` no longer takes a null or an unknown", old.name));
        }
    }
    found
}

struct Comparison {
    found: Vec<String>,
    changes_state: bool,
    old_version: u32,
}

impl Comparison {
    fn of(old: &Body, new: &Body, old_version: u32) -> Self {
        let mut comparison = Self { found: Vec::new(), changes_state: false, old_version };
        comparison.body(old, new, "");
        comparison
    }

    fn body(&mut self, old: &Body, new: &Body, parent: &str) {
        for before in &old.attributes {
            let path = format!("{parent}{}", before.name);
            if let Some(after) = new.find(&before.name) {
                self.attribute(before, after, &path);
                continue;
            }
            self.changes_state = true;
            self.found.push(
                match new
                    .attributes
                    .iter()
                    .find(|after| after.name_in(self.old_version) == before.name)
                {
                    Some(after) => format!(
                        "`{path}` was renamed to `{}`: state follows, configurations do not",
                        after.name
                    ),
                    None => format!("`{path}` was removed"),
                },
            );
        }
        let added = new
            .attributes
            .iter()
            .filter(|after| old.find(after.name_in(self.old_version)).is_none());
        for after in added.filter(|after| after.mode == Mode::Required || needs_an_element(after)) {
            self.found.push(format!("`{parent}{}` is new and required", after.name));
        }
        for group in new.groups.iter().filter(|group| !was_enforced(group, old)) {
            let names = group.names.join("`, `");
            let quota = group.quota.words();
            self.found.push(format!("{quota} of `{parent}{names}` must now be set"));
        }
    }

    fn attribute(&mut self, old: &Attribute, new: &Attribute, path: &str) {
        let mut note = |happened: bool, change: &str| {
            self.found.extend(happened.then(|| format!("`{path}` {change}")))
        };
        note(old.mode != Mode::Required && new.mode == Mode::Required, "became required");
        note(old.mode != Mode::Computed && new.mode == Mode::Computed, "became read-only");
        note(old.is_computed() && !new.is_computed(), "is no longer computed");
        note(old.default != new.default && old.mode != Mode::Required, "has another default");
        note(
            !old.sensitive && new.sensitive,
            "became sensitive, which outputs and for_each refuse",
        );
        note(!old.write_only && new.write_only, "became write-only");
        note(old.replace < new.replace, "now forces replacement");
        note(
            old.renames.iter().any(|rename| !new.renames.contains(rename)),
            "lost a former name, which older state has",
        );
        for tightened in
            new.constraints.iter().filter(|new| !old.constraints.iter().any(|old| old.implies(new)))
        {
            note(true, &format!("has a tighter `{}`", key_of(tightened)));
        }
        let is_same_shape = discriminant(&old.shape) == discriminant(&new.shape);
        match (old.nested(), new.nested()) {
            (Some(before), Some(after)) if is_same_shape && before.0 == after.0 => {
                self.body(before.1, after.1, &format!("{path}."));
            }
            _ if old.ty() != new.ty() => {
                note(true, &format!("changed type from {} to {}", old.ty(), new.ty()));
                self.changes_state = true;
            }
            _ => note(!is_same_shape || old.nested().is_some(), "is written in another way now"),
        }
    }
}

/// Whether every configuration that `old` took satisfies the group.
fn was_enforced(group: &Group, old: &Body) -> bool {
    // A group may gain attributes that did not exist, since nobody can have set those.
    let mut existing = group.clone();
    existing.names.retain(|name| old.find(name).is_some());
    let is_required = |name: &&str| old.find(name).is_some_and(|old| old.mode == Mode::Required);
    let has_required = existing.names.iter().any(is_required);
    let is_met_by_required = match group.quota {
        Quota::ExactlyOne => has_required && existing.names.len() == 1,
        Quota::AtLeastOne => has_required,
    };
    is_met_by_required || old.groups.iter().any(|old| old.implies(&existing))
}

/// A block that is left out is an empty collection, not a null, so a least length requires it.
fn needs_an_element(attribute: &Attribute) -> bool {
    let not_empty = Constraint::Length { min: Some(1), max: None };
    matches!(attribute.shape, Shape::Block(..))
        && attribute.constraints.iter().any(|constraint| constraint.implies(&not_empty))
}
