//! What every call has: a verb, a path with attributes in it, and envelopes.

use crate::grammar::Key;
use crate::grammar::api::{VERBS, request};
use crate::intern;
use crate::lower::Lowering;
use crate::lower::scope::Scope;
use crate::model::api::{Call, Piece, Verb, pieces, placeholders};
use crate::model::{Attribute, Mode, Type};
use crate::node::Node;

impl Lowering<'_> {
    pub(super) fn call(&mut self, node: &Node, default_verb: Verb, scope: &Scope) -> Option<Call> {
        let path = node.get(request::PATH)?;
        let template = path.text()?;
        self.accept(&path.at, check_path(template))?;
        self.attributes_in(path, scope);
        let verb = node.word_of(request::VERB, &VERBS).unwrap_or(default_verb);
        Some(Call {
            envelope: self.fields(node, request::ENVELOPE),
            request_envelope: self.fields(node, request::REQUEST_ENVELOPE),
            content_type: node.text_of(request::CONTENT_TYPE).map(intern::text),
            ..Call::new(verb, intern::text(template))
        })
    }

    /// The attributes that a template names.
    pub(super) fn attributes_in<'s>(
        &mut self,
        template: &Node,
        scope: &'s Scope,
    ) -> Vec<&'s Attribute> {
        let mut attributes = Vec::new();
        for name in placeholders(template.text().unwrap_or_default()) {
            let Some(attribute) = self.find(name, &template.at, scope) else { continue };
            let is_text = matches!(attribute.ty(), Type::String | Type::Number | Type::Bool);
            if is_text && !attribute.write_only {
                attributes.push(attribute);
            } else {
                let message = format!(
                    "`{name}` cannot stand in braces; name a string, number or bool that is stored"
                );
                self.report(&template.at, message);
            }
        }
        attributes
    }

    /// Reports each attribute in the path that only the API fills in. It is for a call that is made
    /// before the API has answered anything.
    pub(super) fn check_path_has_arguments_only(&mut self, call: &Node, scope: &Scope) {
        let Some(path) = call.get(request::PATH) else { return };
        for attribute in self.attributes_in(path, scope) {
            if attribute.mode == Mode::Computed && attribute.rule.is_none() {
                let message =
                    format!("`{}` is not known before this call; name an argument", attribute.name);
                self.report(&path.at, message);
            }
        }
    }

    pub(super) fn forbid_body(&mut self, call: &Node) {
        let keys = [request::REQUEST_ENVELOPE, request::CONTENT_TYPE];
        self.forbid(call, keys, "is for a request that has a body; remove it");
    }

    /// Reads a key whose value is names of JSON fields, joined by dots.
    pub(super) fn fields(&mut self, node: &Node, key: Key) -> Option<&'static str> {
        let written = node.get(key)?;
        let text = written.text()?;
        if text.split('.').any(str::is_empty) {
            return self.refuse(&written.at, "a field's name is empty; write it like `data.item`");
        }
        Some(intern::text(text))
    }
}

/// Checks a path's characters, and that it starts with a slash. Without one, it could continue the
/// host's name.
pub(super) fn check_path(template: &str) -> Result<(), String> {
    if !template.starts_with('/') {
        return Err("a path starts with a slash; add one".to_owned());
    }
    let is_refused = |letter: &char| !letter.is_ascii_graphic() || "\"#<>\\^`{|}".contains(*letter);
    for piece in pieces(template) {
        if let Piece::Text(text) = piece
            && let Some(letter) = text.chars().find(is_refused)
        {
            return Err(format!("a path cannot hold {letter:?}; remove it, or percent-encode it"));
        }
    }
    Ok(())
}
