//! The layout of each kind of page.

use codegen::generated_notice;
use codegen::model::{
    Definition, Function, Header, Import, Kind, Move, Provider, Type, UnknownSettings,
};

use crate::markdown::{code_block, code_span, hang, plain, prose};
use crate::wording::{list, names};
use crate::{api, attributes, examples, identity, signature};

pub fn index(provider: &Provider) -> String {
    let title = format!("{} Provider", provider.name);
    let mut page = Page::open(&provider.block.header, &title, &title);
    page.add("## Schema");
    page.extend(attributes::schema(&provider.block.body, Kind::Provider));
    page.extend(api::describe(&provider.block));
    page.extend(Vec::from_iter(unknown_settings(provider.block.unknown_settings)));
    if !provider.meta.attributes.is_empty() {
        page.add("## Schema of `provider_meta`");
        page.extend(attributes::schema(&provider.meta, Kind::Provider));
    }
    page.close()
}

pub fn definition(provider: &Provider, definition: &Definition) -> String {
    let Header { kind, full_name, .. } = &definition.header;
    let label = kind.title();
    let title = format!("{full_name} {label} - terraform-provider-{}", provider.name);
    let mut page = Page::open(&definition.header, &title, &format!("{full_name} ({label})"));
    page.add("## Schema");
    if kind.is_request() && !definition.body.attributes.is_empty() {
        page.add(format!("These go in the `config` block of the `{}` block.", kind.keyword()));
    }
    page.extend(attributes::schema(&definition.body, *kind));
    page.extend(api::describe(definition));
    if definition.import.is_some() || definition.identity.is_some() {
        page.add("## Import");
    }
    if let Some(import) = &definition.import {
        page.import(definition, import);
    }
    if let Some(own) = &definition.identity {
        page.extend(identity::describe(definition, own));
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
    /// The page's blocks of Markdown. Blank lines will separate them.
    blocks: Vec<String>,
}

impl Page {
    /// Starts a page with everything that comes before the schema.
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

    fn import(&mut self, definition: &Definition, import: &Import) {
        if let Some(target) = import.into.as_ref().and_then(|name| definition.body.find(name)) {
            let is_literal = matches!(target.ty(), Type::String | Type::Number | Type::Bool);
            let reading = if is_literal { "" } else { " is read as JSON, and" };
            self.add(format!("The id{reading} becomes `{}`.", target.name));
        }
        self.extend(Vec::from_iter(api::import_id(definition)));
        if !import.adopts.is_empty() {
            self.add(format!(
                "The first {} that the resource sees after an import, null aside, is stored and is \
                 not a change.",
                names(&import.adopts, "or")
            ));
        }
        let type_name = &definition.header.full_name;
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

fn unknown_settings(choice: UnknownSettings) -> Option<String> {
    let refresh = match choice {
        UnknownSettings::Accept => return None,
        UnknownSettings::Refuse => "fails if one exists",
        UnknownSettings::KeepState => "takes those that exist to be as stored",
    };
    Some(format!(
        "## Unknown Settings\n\nWhile a setting is known only after apply, a plan can create \
         resources, and {refresh}. A CLI that allows deferral puts them off to a later run."
    ))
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
