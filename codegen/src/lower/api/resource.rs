//! A resource's calls, and whether they can carry out every plan that its schema allows.

use schema_core::Sent;

use crate::grammar::Key;
use crate::grammar::api::{BODIES, calls, change, import, request, wait};
use crate::grammar::file::behaviour::HAND_WRITTEN;
use crate::grammar::state::{self, stored};
use crate::grammar::timeouts::{limited, operation};
use crate::intern;
use crate::lower::Lowering;
use crate::lower::scope::Scope;
use crate::model::api::{Call, Calls, Piece, Verb, Wait, pieces, placeholders};
use crate::model::{Attribute, Body, Mode, Type};
use crate::node::{Entry, Node};

impl Lowering<'_> {
    pub(super) fn calls(&mut self, file: &Node, entry: &Entry, scope: &Scope) -> Calls {
        let node = &entry.value;
        let mistakes_before = self.mistakes.count();
        let mut lower = |key, timeout, verb| {
            let has_timeout = file.get(limited::TIMEOUTS).is_some_and(|all| all.has(timeout));
            self.resource_call(node.get(key)?, key, verb, has_timeout, scope)
        };
        let calls = Calls {
            create: lower(calls::CREATE, operation::CREATE, Verb::Post),
            read: lower(calls::READ, operation::READ, Verb::Get),
            update: lower(calls::UPDATE, operation::UPDATE, Verb::Put),
            delete: lower(calls::DELETE, operation::DELETE, Verb::Delete),
            import_id: self.import_id(file, scope),
        };
        if self.mistakes.count() > mistakes_before {
            return calls;
        }
        self.check_import(file, &calls);
        // A hook may do whatever the calls leave undone.
        if !file.is_on(HAND_WRITTEN) {
            for key in [calls::CREATE, calls::READ, calls::DELETE]
                .into_iter()
                .filter(|key| !node.has(*key))
            {
                let message = format!(
                    "`api` has no `{key}`; add it, or add `hand_written: true` and write that hook"
                );
                self.report(&entry.at, message);
            }
            self.check_updates(entry, &calls, &scope.body);
        }
        self.check_addresses(entry, &calls, &scope.body);
        calls
    }

    fn resource_call(
        &mut self,
        node: &Node,
        key: Key,
        default_verb: Verb,
        has_timeout: bool,
        scope: &Scope,
    ) -> Option<Call> {
        let call = self.call(node, default_verb, scope)?;
        if key == calls::CREATE {
            self.check_path_has_arguments_only(node, scope);
        }
        if key == calls::READ || key == calls::DELETE {
            self.forbid_body(node);
        }
        if key == calls::DELETE {
            self.forbid(node, [request::ENVELOPE], "is for an answer that is read; remove it");
        }
        if key != calls::UPDATE {
            self.forbid(node, [change::BODY], "is for `update`; remove it");
        }
        if key == calls::READ {
            self.forbid(node, [change::WAIT], "is for a call that changes the object; remove it");
        } else if !has_timeout {
            let why = format!("needs an end; add `timeouts: {{ {key}: 20m }}` to the file");
            self.forbid(node, [change::WAIT], &why);
        }
        Some(Call {
            sends_changes_only: node
                .word_of(change::BODY, &BODIES)
                .unwrap_or(key == calls::UPDATE && call.verb == Verb::Patch),
            wait: node
                .sound_entry(change::WAIT)
                .and_then(|entry| self.wait(entry, key == calls::DELETE, scope)),
            ..call
        })
    }

    fn wait(&mut self, entry: &Entry, ends_when_gone: bool, scope: &Scope) -> Option<Wait> {
        let node = &entry.value;
        let statuses =
            |key| node.items_of(key).iter().filter_map(Node::text).map(intern::text).collect();
        let mut wait = Wait {
            attribute: None,
            until: statuses(wait::UNTIL),
            fails_on: statuses(wait::FAILS_ON),
        };
        if ends_when_gone && node.entries().is_empty() {
            return Some(wait);
        }
        let (Some(name), true) =
            (node.get(wait::ATTRIBUTE), ends_when_gone || !wait.until.is_empty())
        else {
            let message =
                "this waits for nothing; write it like `{ attribute: status, until: [ready] }`";
            return self.refuse(&entry.at, message);
        };
        let status = self.sibling(name, scope)?;
        if !matches!(status.ty(), Type::String | Type::Number | Type::Bool)
            || !status.read_back
            || status.wire_name.is_none()
        {
            return self.refuse(&name.at, "name a string, number or bool that is read back");
        }
        wait.attribute = Some(status.name);
        Some(wait)
    }

    fn import_id(&mut self, file: &Node, scope: &Scope) -> Option<&'static str> {
        let keys = file.get(stored::IMPORT)?;
        let written = keys.get(import::ID)?;
        let form = written.text()?;
        self.forbid(keys, [state::import::INTO], "and `id` both take the id; keep one");
        let has_bool =
            self.attributes_in(written, scope).iter().any(|part| part.ty() == Type::Bool);
        let is_ambiguous = pieces(form)
            .windows(2)
            .any(|pair| matches!(pair, [Piece::Placeholder(_), Piece::Placeholder(_)]));
        if has_bool || is_ambiguous || placeholders(form).next().is_none() {
            let message = "an id is made of strings and numbers with text between them; write it like `\"{owner}/{name}\"`";
            return self.refuse(&written.at, message);
        }
        Some(intern::text(form))
    }

    /// Checks that an import's id gives every attribute in the path of `read`. The read that
    /// follows an import has nothing else.
    fn check_import(&mut self, file: &Node, calls: &Calls) {
        let (Some(entry), Some(read)) = (file.entry(stored::IMPORT), &calls.read) else { return };
        let given: Vec<_> = match (calls.import_id, entry.value.text_of(state::import::INTO)) {
            (Some(form), _) => placeholders(form).collect(),
            (None, Some(attribute)) => vec![attribute],
            (None, None) => return,
        };
        let path = read.path.split('?').next().unwrap_or_default();
        if let Some(name) = placeholders(path).find(|name| !given.contains(name)) {
            let message =
                format!("`read` needs `{name}`, which the id lacks; add `{{{name}}}` to `id`");
            self.report(&entry.at, message);
        }
    }

    /// Checks that an update sends each argument that can change in place. A change that no call
    /// sends would be stored as if it had been made.
    fn check_updates(&mut self, entry: &Entry, calls: &Calls, body: &Body) {
        for attribute in &body.attributes {
            let is_in_create_path = calls.create.iter().any(|call| names(call, attribute));
            let is_lost = can_change_unsent(attribute, calls.update.is_some())
                || is_in_create_path && is_changeable_in_no_body(attribute);
            let name = attribute.name;
            if is_lost {
                let message = format!(
                    "no update sends a change of `{name}`; add `forces_replacement: true` to it, or send it in an `update`"
                );
                self.report(&entry.at, message);
            } else if calls.update.is_none() && attribute.any(|part| part.sent == Sent::Update) {
                let message =
                    format!("`{name}` is sent in an update only, and there is none; add `update`");
                self.report(&entry.at, message);
            }
        }
    }

    /// Checks that each attribute in the object's path keeps its value through an update and a
    /// refresh.
    fn check_addresses(&mut self, entry: &Entry, calls: &Calls, body: &Body) {
        let of_the_object = [&calls.read, &calls.update, &calls.delete];
        for attribute in &body.attributes {
            if !of_the_object.into_iter().flatten().any(|call| names(call, attribute)) {
                continue;
            }
            let advice = if attribute.is_filled_by_hand() && !attribute.stable {
                "add `stable: true` to it"
            } else if is_changeable_in_no_body(attribute) {
                "add `forces_replacement: true` to it"
            } else {
                continue;
            };
            let message = format!(
                "`{}` is in the object's path, so an update must keep it; {advice}",
                attribute.name
            );
            self.report(&entry.at, message);
        }
    }
}

/// Whether the call has the attribute in its path, before any query.
fn names(call: &Call, attribute: &Attribute) -> bool {
    placeholders(call.path.split('?').next().unwrap_or_default()).any(|name| name == attribute.name)
}

/// Whether a plan can update it in place. No plan sees a change of a write-only value.
fn is_changeable(attribute: &Attribute) -> bool {
    attribute.mode != Mode::Computed && attribute.replace.is_none() && !attribute.write_only
}

fn is_changeable_in_no_body(attribute: &Attribute) -> bool {
    is_changeable(attribute) && (attribute.wire_name.is_none() || attribute.sent == Sent::Never)
}

fn can_change_unsent(attribute: &Attribute, has_update: bool) -> bool {
    if attribute.wire_name.is_none() || !is_changeable(attribute) {
        return false;
    }
    let is_sent = match attribute.sent {
        Sent::Always | Sent::Update => has_update,
        Sent::Create => false,
        // It is only for a path or a query.
        Sent::Never => return false,
    };
    let inner = attribute.body().map_or(&[][..], |body| &body.attributes);
    !is_sent || inner.iter().any(|part| can_change_unsent(part, has_update))
}
