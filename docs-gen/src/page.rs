//! The layout of each kind of page.

use codegen::generated_notice;
use codegen::model::{Definition, Function, Header, Import, Kind, Move, Provider};

use crate::markdown::{code_block, code_span, hang, plain, prose};
use crate::wording::list;
use crate::{attributes, examples, signature};

pub fn index(provider: &Provider) -> String {
    let title = format!("{} Provider", provider.name);
    let mut page = Page::open(&provider.block.header, &title, &title);
    page.add("## Schema");
    page.extend(attributes::schema(&provider.block.body, Kind::Provider));
    if !provider.meta.attributes.is_empty() {
        page.add("## Schema of `provider_meta`");
        page.extend(attributes::schema(&provider.meta, Kind::Provider));
    }
    page.close()
}

pub fn definition(provider: &Provider, definition: &Definition) -> String {
    let Header { kind, full_name, .. } = &definition.header;
    let label = match kind {
        Kind::Provider => "Provider",
        Kind::Resource => "Resource",
        Kind::DataSource => "Data Source",
        Kind::EphemeralResource => "Ephemeral Resource",
        Kind::Function => "Function",
    };
    let title = format!("{full_name} {label} - terraform-provider-{}", provider.name);
    let mut page = Page::open(&definition.header, &title, &format!("{full_name} ({label})"));
    page.add("## Schema");
    page.extend(attributes::schema(&definition.body, *kind));
    if let Some(import) = &definition.import {
        page.import(full_name, import);
    }
    if !definition.moves.is_empty() {
        page.moves(&definition.moves);
    }
    page.close()
}

pub fn function(provider: &Provider, function: &Function) -> String {
    let name = &function.header.name;
    let title = format!("{name} function - terraform-provider-{}", provider.name);
    let mut page = Page::open(&function.header, &title, &format!("function: {name}"));
    page.extend(signature::describe(function));
    page.close()
}

struct Page {
    /// Blank lines will separate them.
    blocks: Vec<String>,
}

impl Page {
    /// Everything that comes before the schema.
    fn open(header: &Header, title: &str, heading: &str) -> Self {
        let mut page = Self { blocks: vec![front_matter(header, title), format!("# {heading}")] };
        if let Some(deprecation) = &header.deprecated {
            page.add(format!("~> **Deprecated.** {}", prose(deprecation)));
        }
        if header.internal {
            page.add(
                "-> **Internal.** This is a part of the provider's modules. Call those instead.",
            );
        }
        page.add(prose(&header.description));
        page.add("## Example Usage");
        for example in &header.examples {
            page.extend(examples::describe(example));
        }
        for section in &header.sections {
            page.add(format!("## {}", prose(&section.title)));
            page.add(prose(&section.text));
        }
        page
    }

    fn import(&mut self, type_name: &str, import: &Import) {
        self.add("## Import");
        if let Some(attribute) = &import.into {
            self.add(format!("The id becomes `{attribute}`."));
        }
        let id = import.example_id.replace('\'', r"'\''");
        self.add(code_block("shell", &format!("terraform import {type_name}.example '{id}'")));
    }

    fn moves(&mut self, moves: &[Move]) {
        self.add("## Moving From Other Types");
        self.add(
            "A `moved` block can turn these into this resource, on Terraform 1.8 or OpenTofu 1.10 \
             and later:",
        );
        let items: Vec<_> = moves.iter().map(move_item).collect();
        self.add(items.join("\n"));
    }

    fn add(&mut self, block: impl Into<String>) {
        self.blocks.push(block.into());
    }

    fn extend(&mut self, blocks: Vec<String>) {
        self.blocks.extend(blocks);
    }

    fn close(self) -> String {
        self.blocks.join("\n\n") + "\n"
    }
}

fn front_matter(header: &Header, title: &str) -> String {
    let mut text = format!("---\n# {}\n", generated_notice(&header.source));
    text += &format!("page_title: \"{title}\"\n");
    if header.kind != Kind::Provider {
        let by_default = if header.internal { "Internal" } else { "" };
        let subcategory = header.subcategory.as_deref().unwrap_or(by_default);
        let escaped = subcategory.replace('\\', r"\\").replace('"', "\\\"");
        text += &format!("subcategory: \"{escaped}\"\n");
    }
    let description = hang(&plain(&header.description), "  ");
    text + &format!("description: |-\n  {description}\n---")
}

fn move_item(source: &Move) -> String {
    let mut pairs = Vec::new();
    for pair in &source.attributes {
        pairs.push(format!("its {} becomes `{}`", code_span(&pair.theirs), pair.ours));
    }
    let mut item = format!("- `{}`", source.type_name);
    if !source.unless_set.is_empty() {
        let names: Vec<_> = source.unless_set.iter().map(code_span).collect();
        item += &format!(", unless it has {} set", list(&names, "or"));
    }
    if !pairs.is_empty() {
        item += &format!(": {}.", list(&pairs, "and"));
    }
    item
}
