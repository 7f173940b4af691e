//! The attributes and blocks of a listed type, as keys of its schema file.

use codegen::model::{Kind, Mode};

use super::gaps::{Gap, Gaps};
use super::listing::{Attribute, Block, Named, NestedBlock, Nesting};
use super::place::Place;
use super::{types, write_deprecation};
use crate::new::yaml::{Mapping, NOT_DESCRIBED, indented};

/// One member: its keys, and its lines in an example if a configuration must have it.
struct Member {
    keys: Mapping,
    example: String,
}

/// Adds `attributes` and `blocks` to `keys`, and returns the lines that a configuration must have.
pub fn write_body(keys: &mut Mapping, block: &Block, place: &Place, gaps: &mut Gaps) -> String {
    let mut example = write_all(keys, "attributes", &block.attributes, place, gaps, attribute);
    example += &write_all(keys, "blocks", &block.block_types, place, gaps, nested_block);
    example
}

fn write_all<T>(
    keys: &mut Mapping,
    key: &str,
    members: &Named<T>,
    around: &Place,
    gaps: &mut Gaps,
    convert: fn(&str, &T, &Place, &mut Gaps) -> Result<Member, Gap>,
) -> String {
    let mut written = Mapping::default();
    let mut example = String::new();
    for (name, listed) in members {
        let place = around.of(name);
        match place.check(name).and_then(|()| convert(name, listed, &place, gaps)) {
            Ok(member) => {
                written.nested(name, &member.keys);
                example += &member.example;
            }
            Err(gap) => gaps.add(gap, &place.path),
        }
    }
    keys.nested(key, &written);
    example
}

fn attribute(
    name: &str,
    listed: &Attribute,
    place: &Place,
    gaps: &mut Gaps,
) -> Result<Member, Gap> {
    let mut keys = Mapping::default();
    match &listed.nested_type {
        Some(nested) => keys.text("nesting", nested.nesting_mode.word()),
        None => {
            let ty = types::written(&listed.r#type).ok_or(Gap::Type)?;
            if ty.has_dynamic && place.in_collection {
                return Err(Gap::Type);
            }
            keys.text("type", &ty.text);
        }
    }
    // Without the key it would be stored, and it is likely a secret.
    let is_set = listed.r#type[0] == "set";
    let is_for_kind = matches!(place.kind, Kind::Resource | Kind::Action);
    if listed.write_only && (!is_for_kind || place.in_set || is_set) {
        return Err(Gap::WriteOnly);
    }

    let mode = place.mode_of(listed, gaps);
    keys.flag("required", mode == Mode::Required);
    keys.flag("optional", matches!(mode, Mode::Optional | Mode::OptionalComputed));
    keys.flag("computed", mode.is_computed());
    keys.flag("sensitive", listed.sensitive);
    // What is inside a write-only attribute is write-only itself, and only that takes the key.
    keys.flag("write_only", listed.write_only && listed.nested_type.is_none());
    keys.prose("description", &listed.description, NOT_DESCRIBED);
    write_deprecation(&mut keys, listed.deprecated, &listed.deprecation_message);

    let mut value = types::sample(&listed.r#type);
    if let Some(nested) = &listed.nested_type {
        let in_read_only = mode == Mode::Computed;
        let inside = Place { in_read_only, ..place.within(nested.nesting_mode) };
        let lines =
            write_all(&mut keys, "attributes", &nested.attributes, &inside, gaps, attribute);
        if !keys.has("attributes") {
            keys.inline("attributes", &Mapping::default());
        }
        value = match nested.nesting_mode {
            Nesting::Single | Nesting::Group => format!("{{\n{}}}", indented(&lines)),
            Nesting::List | Nesting::Set => "[]".to_owned(),
            Nesting::Map => "{}".to_owned(),
        };
    }
    let example =
        if mode == Mode::Required { format!("{name} = {value}\n") } else { String::new() };
    Ok(Member { keys, example })
}

fn nested_block(
    name: &str,
    listed: &NestedBlock,
    place: &Place,
    gaps: &mut Gaps,
) -> Result<Member, Gap> {
    if name == "dynamic" {
        return Err(Gap::Name);
    }
    let NestedBlock { nesting_mode, block, min_items, max_items } = listed;
    let mut keys = Mapping::default();
    keys.text("nesting", nesting_mode.word());
    keys.flag("required", *min_items > 0);
    let mut length = Mapping::default();
    if *min_items > 1 {
        length.number("min", *min_items);
    }
    if *max_items > 0 {
        length.number("max", *max_items);
    }
    if nesting_mode.is_collection() && !length.is_empty() {
        keys.inline("length", &length);
    }
    keys.prose("description", &block.description, NOT_DESCRIBED);
    write_deprecation(&mut keys, block.deprecated, &block.deprecation_message);
    let lines = write_body(&mut keys, block, &place.within(*nesting_mode), gaps);
    let example =
        if *min_items > 0 { format!("{name} {{\n{}}}\n", indented(&lines)) } else { String::new() };
    Ok(Member { keys, example })
}
