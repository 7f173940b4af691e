//! What every kind of file has: a description, examples and further sections.

use super::{Lowering, names};
use crate::model::{Example, Header, Kind, Section, required_providers};
use crate::yaml::Node;

/// Provider functions came with Terraform 1.8. OpenTofu had them a little earlier.
const FIRST_CLI_WITH_FUNCTIONS: (u32, u32) = (1, 8);

impl Lowering<'_> {
    pub(super) fn header(&mut self, name: &str, node: &Node) -> Header {
        if let Some(examples) =
            node.get("examples").filter(|list| !list.is_mistaken() && list.items().is_empty())
        {
            self.report(&examples.at, "there is no example; add one, which is also the test");
        }
        let sections = node.items_of("sections").iter().filter_map(|section| {
            Some(Section { title: self.title(section)?, text: self.prose(section, "text")? })
        });
        Header {
            sections: sections.collect(),
            kind: self.kind,
            name: name.to_owned(),
            full_name: match self.kind {
                Kind::Resource | Kind::DataSource => format!("{}_{name}", self.provider),
                Kind::Provider | Kind::Function => name.to_owned(),
            },
            source: node.at.source.path.clone(),
            description: self.prose(node, "description").unwrap_or_default(),
            deprecated: self.advice(node),
            examples: node
                .items_of("examples")
                .iter()
                .filter_map(|example| self.example(example))
                .collect(),
            also_written_to: node.get("also_written_to").and_then(|path| self.manual_page(path)),
        }
    }

    /// The text of `deprecated`.
    pub(super) fn advice(&mut self, node: &Node) -> Option<String> {
        let deprecated = node.get("deprecated")?;
        match deprecated.as_flag() {
            Some(true) => {
                self.refuse(&deprecated.at, "`deprecated` takes text; say what to use instead")
            }
            Some(false) => None,
            None => self.prose(node, "deprecated"),
        }
    }

    fn title(&mut self, node: &Node) -> Option<String> {
        Some(self.prose(node, "title")?.replace('\n', " "))
    }

    fn example(&mut self, node: &Node) -> Option<Example> {
        let config = node.text_of("config")?.trim();
        let outputs = node.entries_of("outputs").iter();
        let stated = node.get("min_cli").and_then(|version| self.cli_version(version));
        Some(Example {
            title: self.title(node),
            config: format!("{}\n{config}\n", required_providers(self.provider)),
            outputs: outputs
                .filter_map(|output| Some((output.key.clone(), output.value.text()?.to_owned())))
                .collect(),
            warning: node.text_of("warning").map(str::to_owned),
            settles: node.flag_of("settles").unwrap_or(true),
            min_cli: stated.max(config.contains("provider::").then_some(FIRST_CLI_WITH_FUNCTIONS)),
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
