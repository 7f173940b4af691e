//! The call of a data source or a list resource, and its paging.

use crate::grammar::Key;
use crate::grammar::api::{PAGING_STYLES, PagingStyle, paging, query, request};
use crate::intern;
use crate::lower::Lowering;
use crate::lower::scope::Scope;
use crate::model::api::{Paging, Query, Verb};
use crate::model::{Kind, Type};
use crate::node::{Entry, Node};

impl Lowering<'_> {
    pub(super) fn query(&mut self, entry: &Entry, scope: &Scope) -> Option<Query> {
        let node = &entry.value;
        let call = self.call(node, Verb::Get, scope)?;
        self.check_path_has_arguments_only(node, scope);
        match call.verb {
            Verb::Get => self.forbid_body(node),
            Verb::Post => {}
            Verb::Put | Verb::Patch | Verb::Delete => {
                self.forbid(
                    node,
                    [request::VERB],
                    "would change something in every plan; write `get` or `post`",
                );
            }
        }
        if self.kind == Kind::ListResource {
            self.forbid(node, [query::INTO], "is for data sources; remove it");
            if !node.has(query::DISPLAY_NAME) {
                self.report(&entry.at, "a result needs a name; add `display_name`");
            }
        } else {
            self.forbid(node, [query::DISPLAY_NAME], "is for list resources; remove it");
            if !node.has(query::INTO) {
                self.forbid(
                    node,
                    [query::PAGING],
                    "gives a list, and nothing takes it; add `into`",
                );
            }
        }
        Some(Query {
            call,
            paging: node.sound_entry(query::PAGING).and_then(|entry| self.paging(entry)),
            into: self.target(node, scope),
            display_name: node.text_of(query::DISPLAY_NAME).map(intern::text),
        })
    }

    fn target(&mut self, node: &Node, scope: &Scope) -> Option<&'static str> {
        let name = node.get(query::INTO)?;
        let target = self.sibling(name, scope)?;
        let takes_a_list = matches!(target.ty(), Type::List(_) | Type::Set(_) | Type::Dynamic);
        if !target.is_filled_by_hand() || target.wire_name.is_none() {
            return self
                .refuse(&name.at, "name a computed attribute that is on the wire and has no rule");
        }
        if node.has(query::PAGING) && !takes_a_list {
            return self.refuse(&name.at, "the pages give a list; name a list or a set");
        }
        Some(target.name)
    }

    fn paging(&mut self, entry: &Entry) -> Option<Paging> {
        let node = &entry.value;
        let unused = "has no meaning with this `by`; remove it";
        Some(match node.word_of(paging::BY, &PAGING_STYLES)? {
            PagingStyle::Link => {
                self.forbid(node, [paging::PARAMETER, paging::FIRST, paging::NEXT], unused);
                Paging::Link
            }
            PagingStyle::Number => {
                self.forbid(node, [paging::NEXT], unused);
                let first = node.get(paging::FIRST).and_then(Node::as_count).unwrap_or(1);
                Paging::Number { parameter: self.needed(entry, paging::PARAMETER)?, first }
            }
            PagingStyle::Cursor => {
                self.forbid(node, [paging::FIRST], unused);
                let parameter = self.needed(entry, paging::PARAMETER);
                self.needed(entry, paging::NEXT)?;
                Paging::Cursor { parameter: parameter?, next: self.fields(node, paging::NEXT)? }
            }
        })
    }

    fn needed(&mut self, entry: &Entry, key: Key) -> Option<&'static str> {
        if !entry.value.has(key) {
            return self.refuse(&entry.at, format!("this paging needs `{key}`; add it"));
        }
        entry.value.text_of(key).map(intern::text)
    }
}
