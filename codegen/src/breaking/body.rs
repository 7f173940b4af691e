//! Changes to which attributes an object has, and to their types, at any depth.

use super::attribute;
use crate::model::{Attribute, Body, Constraint, Group, Mode, Quota, Reference, Shape};

pub struct Comparison {
    pub changes: Vec<String>,
    /// Whether stored state has an attribute that the new schema lacks.
    pub has_lost_attribute: bool,
    /// The paths of the attributes that stored state has in another type.
    pub retyped: Vec<String>,
    old_version: u32,
}

impl Comparison {
    pub fn of(old: &Body, new: &Body, old_version: u32) -> Self {
        let mut comparison = Self {
            changes: Vec::new(),
            has_lost_attribute: false,
            retyped: Vec::new(),
            old_version,
        };
        comparison.body(old, new, "");
        comparison
    }

    /// Compares the attributes of one object. `parent` is empty, or a path that ends in a dot.
    fn body(&mut self, old: &Body, new: &Body, parent: &str) {
        for before in &old.attributes {
            let path = format!("{parent}{}", before.name);
            match new.find(before.name) {
                Some(after) => self.attribute(before, after, &path),
                None => self.lost(before, new, &path),
            }
        }
        self.fresh_starts(old, new);
        for after in &new.attributes {
            let is_new = old.find(after.name_in(self.old_version)).is_none();
            if is_new && (after.mode == Mode::Required || needs_an_element(after)) {
                self.changes.push(format!("`{parent}{}` is new and required", after.name));
            }
        }
        for group in &new.groups {
            if !was_enforced(group, old) {
                let quota = group.quota.words();
                let names = group.names.join(&format!("`, `{parent}"));
                self.changes.push(format!("{quota} of `{parent}{names}` must now be set"));
            }
        }
    }

    /// Reports each `starts_afresh` that has changed, if both bodies have rules. Only rules heed
    /// that key, and hand-written behaviour that takes their place cannot be compared.
    fn fresh_starts(&mut self, old: &Body, new: &Body) {
        let has_rule = |body: &Body| body.attributes.iter().any(|it| it.rule.is_some());
        if !has_rule(old) || !has_rule(new) {
            return;
        }
        for Attribute { name, starts_afresh, .. } in &old.attributes {
            if new.find(name).is_some_and(|after| after.starts_afresh != *starts_afresh) {
                self.changes.push(format!(
                    "`{name}` has another `starts_afresh`, so other values are kept when it changes"
                ));
            }
        }
    }

    fn lost(&mut self, old: &Attribute, new: &Body, path: &str) {
        self.has_lost_attribute = true;
        let mut candidates = new.attributes.iter();
        let Some(renamed) = candidates.find(|new| new.name_in(self.old_version) == old.name) else {
            self.changes.push(format!("`{path}` was removed"));
            return;
        };
        self.changes.push(format!(
            "`{path}` was renamed to `{}`: state follows, configurations do not",
            renamed.name
        ));
        // The type of a nested attribute also differs when something inside it is renamed.
        if old.inner().is_none() && old.ty() != renamed.ty() {
            self.retyped.push(path.to_owned());
        }
    }

    fn attribute(&mut self, old: &Attribute, new: &Attribute, path: &str) {
        for change in attribute::changes(old, new) {
            self.changes.push(format!("`{path}` {change}"));
        }
        match (&old.shape, &new.shape) {
            (Shape::Attributes(old_nesting, before), Shape::Attributes(new_nesting, after))
            | (Shape::Block(old_nesting, before), Shape::Block(new_nesting, after))
                if old_nesting == new_nesting =>
            {
                self.body(before, after, &format!("{path}."));
            }
            _ if old.ty() != new.ty() => {
                let change = format!("`{path}` changed type from {} to {}", old.ty(), new.ty());
                self.changes.push(change);
                self.retyped.push(path.to_owned());
            }
            (Shape::Plain(_), Shape::Plain(_)) => {}
            _ => self.changes.push(format!("`{path}` is written in another way now")),
        }
    }
}

/// Whether every configuration that `old` took satisfies the group.
fn was_enforced(group: &Group, old: &Body) -> bool {
    // A group may gain attributes that did not exist, since nobody can have set those.
    let mut existing = group.clone();
    existing.names.retain(|name| may_have_existed(name, old));
    let is_required = |name: &&str| old.find(name).is_some_and(|old| old.mode == Mode::Required);
    let has_required = existing.names.iter().any(is_required);
    let is_met_by_required = match group.quota {
        Quota::ExactlyOne => has_required && existing.names.len() == 1,
        Quota::AtLeastOne => has_required,
    };
    is_met_by_required || old.groups.iter().any(|old| old.implies(&existing))
}

fn may_have_existed(reference: &str, old: &Body) -> bool {
    let Reference { levels_up, names } = Reference::parse(reference);
    let found = names.iter().try_fold(Some(old), |body, name| Some(body?.find(name)?.body()));
    levels_up > 0 || found.is_some()
}

/// Whether a configuration must write at least one of these blocks. Blocks that are left out make
/// an empty collection, not a null, so a minimum length makes one required.
fn needs_an_element(attribute: &Attribute) -> bool {
    let not_empty = Constraint::Length { min: Some(1), max: None };
    matches!(attribute.shape, Shape::Block(..))
        && attribute.constraints.iter().any(|constraint| constraint.implies(&not_empty))
}
