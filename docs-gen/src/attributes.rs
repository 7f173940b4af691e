//! The Schema section: attributes grouped by who sets them, then a part for each nested one.

use codegen::model::{Attribute, Body, Group, Kind, Mode, Nesting, Shape};

use crate::facts;
use crate::markdown::{hang, is_one_paragraph, prose};
use crate::wording::type_name;

const REQUIRED: &str = "Required";
const OPTIONAL: &str = "Optional";
const READ_ONLY: &str = "Read-Only";
const INTERNAL: &str = "Internal";

/// The attributes of a body and of all that is nested in it, as blocks of Markdown.
pub fn schema(body: &Body, kind: Kind) -> Vec<String> {
    let mut blocks = Vec::new();
    describe(body, &[], kind, &mut blocks);
    blocks
}

fn describe(body: &Body, path: &[&str], kind: Kind, blocks: &mut Vec<String>) {
    if body.attributes.is_empty() {
        blocks.push("There are no attributes.".to_owned());
    }
    blocks.extend(body.groups.iter().map(Group::describe));
    for title in [REQUIRED, OPTIONAL, READ_ONLY, INTERNAL] {
        let members = body.attributes.iter().filter(|attribute| title_of(attribute) == title);
        let items: Vec<_> = members.map(|attribute| item(attribute, body, path, kind)).collect();
        if !items.is_empty() {
            blocks.push(if path.is_empty() { format!("### {title}") } else { format!("{title}:") });
            if title == INTERNAL {
                blocks.push("Only the provider's modules use these.".to_owned());
            }
            blocks.push(items.join("\n"));
        }
    }
    for attribute in &body.attributes {
        let Some((_, inner)) = attribute.inner() else { continue };
        let inner_path = [path, &[attribute.name]].concat();
        blocks.push(format!("<a id=\"{}\"></a>", anchor(attribute, path)));
        blocks.push(format!("### Nested Schema for `{}`", inner_path.join(".")));
        describe(inner, &inner_path, kind, blocks);
    }
}

fn title_of(attribute: &Attribute) -> &'static str {
    if attribute.internal {
        return INTERNAL;
    }
    match attribute.mode {
        Mode::Required => REQUIRED,
        Mode::Optional | Mode::OptionalComputed => OPTIONAL,
        Mode::Computed => READ_ONLY,
    }
}

fn item(attribute: &Attribute, body: &Body, path: &[&str], kind: Kind) -> String {
    let mut facts = facts::of(attribute, body, kind);
    if attribute.inner().is_some() {
        facts.push(format!("(see [below for nested schema](#{}))", anchor(attribute, path)));
    }
    let description = prose(attribute.description);
    // After a list or a code block, more text on the same line would become part of it.
    let gap = if is_one_paragraph(&description) { " " } else { "\n\n" };
    let text = format!("{description}{gap}{}", facts.join(" "));
    format!("- `{}` ({}) {}", attribute.name, label(attribute), hang(text.trim_end(), "  "))
}

/// The type and flags that follow an attribute's name, such as `List of String, Sensitive`.
fn label(attribute: &Attribute) -> String {
    let mut label = match &attribute.shape {
        Shape::Plain(ty) => type_name(ty),
        Shape::Attributes(nesting, _) => format!("Attributes{}", collection(*nesting)),
        Shape::Block(nesting, _) => format!("Block{}", collection(*nesting)),
    };
    if attribute.sensitive {
        label += ", Sensitive";
    }
    if attribute.deprecated.is_some() {
        label += ", Deprecated";
    }
    if attribute.write_only {
        label += ", Write-only";
    }
    label
}

fn collection(nesting: Nesting) -> &'static str {
    match nesting {
        Nesting::Single | Nesting::Group => "",
        Nesting::List => " List",
        Nesting::Set => " Set",
        Nesting::Map => " Map",
    }
}

fn anchor(attribute: &Attribute, path: &[&str]) -> String {
    let prefix =
        if matches!(attribute.shape, Shape::Block(..)) { "nestedblock" } else { "nestedatt" };
    [&[prefix], path, &[attribute.name]].concat().join("--")
}
