//! What every kind of file has: a description, examples and further sections.

use super::{Lowering, names};
use crate::grammar::Key;
use crate::grammar::file::deprecation::DEPRECATED;
use crate::grammar::page::{example, header, section};
use crate::model::{Example, Header, Section, required_providers};
use crate::node::Node;

/// Provider functions came with Terraform 1.8. OpenTofu had them a little earlier.
const FIRST_CLI_WITH_FUNCTIONS: (u32, u32) = (1, 8);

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
            deprecated: self.deprecation(node),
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
        let title = self.title(node, section::TITLE)?;
        Some(Section { title, text: self.prose(node, section::TEXT)? })
    }

    fn title(&mut self, node: &Node, key: Key) -> Option<String> {
        Some(self.prose(node, key)?.replace('\n', " "))
    }

    fn example(&mut self, node: &Node) -> Option<Example> {
        let config = node.text_of(example::CONFIG)?.trim();
        let outputs = node.entries_of(example::OUTPUTS).iter();
        let mut min_cli = node.get(example::MIN_CLI).and_then(|version| self.cli_version(version));
        if config.contains("provider::") {
            min_cli = min_cli.max(Some(FIRST_CLI_WITH_FUNCTIONS));
        }
        Some(Example {
            title: self.title(node, example::TITLE),
            config: format!("{}\n{config}\n", required_providers(self.provider)),
            outputs: outputs
                .filter_map(|output| Some((output.key.clone(), output.value.text()?.to_owned())))
                .collect(),
            warning: node.text_of(example::WARNING).map(str::to_owned),
            settles: node.flag_of(example::SETTLES).unwrap_or(true),
            min_cli,
        })
    }

    fn cli_version(&mut self, node: &Node) -> Option<(u32, u32)> {
        let parts = node.text()?.split_once('.');
        let version =
            parts.and_then(|(major, minor)| Some((major.parse().ok()?, minor.parse().ok()?)));
        version.or_else(|| self.refuse(&node.at, "expected a version; write it like `1.11`"))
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
