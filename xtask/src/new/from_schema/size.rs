//! Keeps a type's reference page under the registries' 500,000 bytes, and so its schema file under
//! 1 MiB.

use serde_json::Value;

use super::listing::{Attribute, Block, NestedBlock};

/// The bytes of a page that its members may take. The rest is for the page's head and its example.
const BUDGET: usize = 480_000;
/// About how many bytes a page prints for a member, besides its name and description.
const LINE: usize = 70;

/// Removes the largest attributes and blocks until the rest fits, and returns their names.
pub fn shrink_to_fit(block: &mut Block) -> Vec<String> {
    let mut members = members(block, 0);
    members.sort_unstable();
    let mut total: usize = members.iter().map(|(bytes, _)| bytes).sum();
    let mut removed = Vec::new();
    while total > BUDGET
        && let Some((bytes, name)) = members.pop()
    {
        total -= bytes;
        removed.push(name.to_owned());
    }
    for name in &removed {
        block.attributes.remove(name);
        block.block_types.remove(name);
    }
    removed
}

/// Each member of a block, as its estimated bytes on the page and its name. `path` is the length of
/// the path to the block.
fn members(block: &Block, path: usize) -> Vec<(usize, &str)> {
    let mut members = Vec::new();
    for (name, attribute) in &block.attributes {
        members.push((of_attribute(name, attribute, path), name.as_str()));
    }
    for (name, nested) in &block.block_types {
        members.push((of_block(name, nested, path), name.as_str()));
    }
    members
}

fn of_attribute(name: &str, attribute: &Attribute, path: usize) -> usize {
    let path = path + name.len() + 2;
    let inside = match &attribute.nested_type {
        Some(nested) => {
            let each = nested.attributes.iter().map(|(name, own)| of_attribute(name, own, path));
            section(path) + each.sum::<usize>()
        }
        None => of_type(&attribute.r#type, path),
    };
    LINE + name.len() + attribute.description.len() + attribute.deprecation_message.len() + inside
}

fn of_block(name: &str, NestedBlock { block, .. }: &NestedBlock, path: usize) -> usize {
    let path = path + name.len() + 2;
    let inside: usize = members(block, path).iter().map(|(bytes, _)| bytes).sum();
    let prose = block.description.len() + block.deprecation_message.len();
    LINE + name.len() + prose + section(path) + inside
}

fn of_type(listed: &Value, path: usize) -> usize {
    match listed {
        Value::Array(parts) => parts.iter().map(|part| of_type(part, path)).sum(),
        Value::Object(fields) => {
            let each = fields.iter().map(|(name, own)| LINE + of_type(own, path + name.len() + 2));
            section(path) + each.sum::<usize>()
        }
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => 0,
    }
}

/// The estimated bytes that a nested object's section adds. Its path stands in its link, its anchor
/// and its heading.
fn section(path: usize) -> usize {
    2 * LINE + 3 * path
}
