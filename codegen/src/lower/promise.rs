//! What a plan may say about a computed attribute that is still unknown.

use schema_core::value::MAX_PREFIX_BYTES;

use super::Lowering;
use super::scope::Scope;
use crate::grammar::attribute::filling::{NEVER_NULL, PREFIX, PREFIX_FROM};
use crate::intern;
use crate::model::{Attribute, Prefix, Promise, Type};
use crate::node::Node;

impl Lowering<'_> {
    pub(super) fn promise(&mut self, node: &Node, target: &Attribute, scope: &Scope) -> Promise {
        let prefix = match (node.entry(PREFIX), node.entry(PREFIX_FROM)) {
            (None, None) => None,
            (Some(text), None) => self.prefix_text(&text.value),
            (None, Some(name)) => self.prefix_argument(&name.value, target, scope),
            (Some(_), Some(second)) => {
                self.refuse(&second.at, format!("give `{PREFIX}` or `{PREFIX_FROM}`; keep one"))
            }
        };
        Promise { never_null: node.is_on(NEVER_NULL), prefix }
    }

    fn prefix_text(&mut self, node: &Node) -> Option<Prefix> {
        let text = node.text()?;
        if text.is_empty() {
            return self
                .refuse(&node.at, "every string starts with the empty text; remove the key");
        }
        if text.len() > MAX_PREFIX_BYTES {
            let message = format!("the prefix is longer than {MAX_PREFIX_BYTES} bytes; shorten it");
            return self.refuse(&node.at, message);
        }
        Some(Prefix::Text(intern::text(text)))
    }

    fn prefix_argument(
        &mut self,
        name: &Node,
        target: &Attribute,
        scope: &Scope,
    ) -> Option<Prefix> {
        let source = self.argument(name, scope)?;
        if source.ty() != Type::String {
            let message = format!("`{}` is a {}; name a string argument", source.name, source.ty());
            return self.refuse(&name.at, message);
        }
        self.check_secrecy(name, source, target);
        Some(Prefix::Argument(source.name))
    }
}
