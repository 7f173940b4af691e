//! The Schema section: attributes grouped by who sets them, then a part for each nested one.

use codegen::model::{Attribute, Body, Group, Kind, Mode, Nesting, Shape};

use crate::markdown::{hang, prose};
use crate::wording;

const GROUPS: [(&str, &[Mode]); 3] = [
    ("Required", &[Mode::Required]),
    ("Optional", &[Mode::Optional, Mode::OptionalComputed]),
    ("Read-Only", &[Mode::Computed]),
];

/// Blocks of Markdown.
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
    for (title, modes) in GROUPS {
        let members = body.attributes.iter().filter(|attribute| modes.contains(&attribute.mode));
        let items: Vec<_> = members.map(|attribute| item(attribute, body, path, kind)).collect();
        if !items.is_empty() {
            blocks.push(if path.is_empty() { format!("### {title}") } else { format!("{title}:") });
            blocks.push(items.join("\n"));
        }
    }
    for attribute in &body.attributes {
        let Some((_, inner)) = attribute.nested() else { continue };
        let (anchor, path) = (anchor(attribute, path), [path, &[attribute.name.as_str()]].concat());
        blocks
            .push(format!("<a id=\"{anchor}\"></a>\n\n### Nested Schema for `{}`", path.join(".")));
        describe(inner, &path, kind, blocks);
    }
}

fn item(attribute: &Attribute, body: &Body, path: &[&str], kind: Kind) -> String {
    let collection = |nesting: &Nesting| match nesting {
        Nesting::Single | Nesting::Group => "",
        Nesting::List => " List",
        Nesting::Set => " Set",
        Nesting::Map => " Map",
    };
    let ty = match &attribute.shape {
        Shape::Plain(declared) => wording::type_name(&declared.ty),
        Shape::Attributes(nesting, _) => format!("Attributes{}", collection(nesting)),
        Shape::Block(nesting, _) => format!("Block{}", collection(nesting)),
    };
    let marks = [
        (attribute.sensitive, ", Sensitive"),
        (attribute.deprecated.is_some(), ", Deprecated"),
        (attribute.write_only, ", Write-only"),
    ];
    let marks: String =
        marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)).collect();

    let mut facts = wording::facts(attribute, body, kind);
    facts.extend(
        attribute
            .nested()
            .map(|_| format!("(see [below for nested schema](#{}))", anchor(attribute, path))),
    );
    let description = prose(&attribute.description);
    // After a list or a code block, more text on the same line would become part of it.
    let is_one_paragraph = !description.contains("\n\n")
        && !description.contains("```")
        && !description.contains("\n- ");
    let text = [description, facts.join(" ")].join(if is_one_paragraph { " " } else { "\n\n" });
    format!("- `{}` ({ty}{marks}) {}", attribute.name, hang(text.trim_end(), "  "))
}

fn anchor(attribute: &Attribute, path: &[&str]) -> String {
    let prefix =
        if matches!(attribute.shape, Shape::Block(..)) { "nestedblock" } else { "nestedatt" };
    [&[prefix], path, &[&attribute.name]].concat().join("--")
}
