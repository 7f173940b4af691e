//! What every kind of file has: a description, examples and further sections.

use super::{Lowering, names};
use crate::grammar::Key;
use crate::grammar::file::deprecation::{DEPRECATED, INTERNAL};
use crate::grammar::page::{header, section};
use crate::model::{Header, Kind, Section};
use crate::node::Node;

impl Lowering<'_> {
    pub(super) fn header(&mut self, name: &str, node: &Node) -> Header {
        if let Some(entry) = node.sound_entry(header::EXAMPLES)
            && entry.value.items().is_empty()
        {
            self.report(&entry.value.at, "there is no example; add one, which is also the test");
        }
        let examples = node.items_of(header::EXAMPLES).iter();
        let sections = node.items_of(header::SECTIONS).iter();
        Header {
            kind: self.kind,
            name: name.to_owned(),
            full_name: self.kind.full_name(self.provider, name),
            source: node.at.source.path.clone(),
            description: self.prose(node, header::DESCRIPTION).unwrap_or_default(),
            subcategory: self.subcategory(node),
            deprecated: self.deprecation(node),
            internal: node.is_on(INTERNAL),
            examples: examples.filter_map(|example| self.example(example)).collect(),
            sections: sections.filter_map(|section| self.section(section)).collect(),
            also_written_to: node
                .get(header::ALSO_WRITTEN_TO)
                .and_then(|path| self.manual_page(path)),
        }
    }

    pub(super) fn deprecation(&mut self, node: &Node) -> Option<String> {
        let deprecated = node.get(DEPRECATED)?;
        match deprecated.as_flag() {
            Some(true) => {
                self.refuse(&deprecated.at, "`deprecated` takes text; say what to use instead")
            }
            Some(false) => None,
            None => self.prose(node, DEPRECATED),
        }
    }

    fn section(&mut self, node: &Node) -> Option<Section> {
        let title = self.one_line(node, section::TITLE)?;
        Some(Section { title, text: self.prose(node, section::TEXT)? })
    }

    /// The prose under `key`, joined into one line, for a place that has no room for a line break.
    pub(super) fn one_line(&mut self, node: &Node, key: Key) -> Option<String> {
        let text = self.prose(node, key)?;
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn subcategory(&mut self, node: &Node) -> Option<String> {
        if self.kind == Kind::Provider {
            let why = "is not for the provider, whose page stands above every group; remove it";
            self.forbid(node, [header::SUBCATEGORY], why);
            return None;
        }
        self.one_line(node, header::SUBCATEGORY)
    }

    fn manual_page(&mut self, node: &Node) -> Option<String> {
        let path = node.text()?;
        let name = path.strip_prefix("docs/").and_then(|file| file.strip_suffix(".md"));
        match name.map(names::check_name) {
            Some(Ok(())) => Some(path.to_owned()),
            _ => self
                .refuse(&node.at, "expected a page of the manual; write it like `docs/my_page.md`"),
        }
    }
}
