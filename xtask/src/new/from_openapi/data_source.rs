//! A collection's list as a data source.

use heck::ToSnakeCase;

use super::calls;
use super::guess::{Guess, Guesses};
use super::members::{Members, Place, Sides};
use super::operation::Operation;
use super::shape::{Fields, Shape};
use crate::new::yaml::{Mapping, NOT_DESCRIBED, indented};

const CURSOR_PARAMETERS: [&str; 5] = ["cursor", "page_token", "next_token", "after", "marker"];

/// The keys of the data source's schema file. `None` if the answer is no list of objects.
pub fn keys(full_name: &str, list: &Operation, guesses: &mut Guesses) -> Option<Mapping> {
    let (envelope, item) = items_in(list.answer_shape()?)?;
    let place = Place {
        path: format!("data.{full_name}"),
        is_nested: true,
        in_collection: true,
        is_in_resource: false,
    };
    let mut fields = Members::default();
    fields.add_fields(
        Sides { create: None, update: None, answer: Some(item) },
        None,
        &place,
        guesses,
    );
    if fields.keys.is_empty() || list.answer.as_ref()?.envelope.is_some() {
        return None;
    }
    let mut items = Mapping::default();
    items.text("nesting", "list");
    items.flag("computed", true);
    items.text("description", NOT_DESCRIBED);
    items.nested("attributes", &fields.keys);

    let parents = calls::parents(&list.path);
    let mut members = Members::default();
    for parent in &parents {
        members.add_parameter(parent, false);
    }
    members.keys.nested("items", &items);

    let mut api = calls::keys(list, &parents, guesses);
    if let Some(envelope) = envelope {
        api.text("envelope", envelope);
    }
    api.inline("paging", &paging(list));
    guesses.add(Guess::Paging, &place.path);
    api.text("into", "items");

    let mut keys = Mapping::default();
    keys.text("description", NOT_DESCRIBED);
    keys.nested("api", &api);
    keys.nested("attributes", &members.keys);
    let config = format!("data \"{full_name}\" \"example\" {{\n{}}}", indented(&members.example));
    keys.made_up_example(&[("config", &config)]);
    Some(keys)
}

/// The field that has the list, unless the answer is one, and the fields of an item.
fn items_in(answer: &Shape) -> Option<(Option<&str>, &Fields)> {
    fn item_of(list: &Shape) -> Option<&Fields> {
        if let Shape::List(item) = list { item.fields() } else { None }
    }
    let Some(fields) = answer.fields() else { return Some((None, item_of(answer)?)) };
    let lists = fields
        .iter()
        .filter_map(|(name, field)| Some((Some(name.as_str()), item_of(&field.shape)?)));
    // Beside the objects there may be a list of errors or links.
    lists.max_by_key(|(_, item)| item.len())
}

fn paging(list: &Operation) -> Mapping {
    let parameter = |names: &[&str]| {
        list.query.iter().find(|own| names.contains(&own.name.to_snake_case().as_str()))
    };
    let next = list.answer_shape().and_then(Shape::fields).and_then(cursor_in);
    let mut keys = Mapping::default();
    if let (Some(cursor), Some(next)) = (parameter(&CURSOR_PARAMETERS), next) {
        keys.text("by", "cursor");
        keys.text("parameter", &cursor.name);
        keys.text("next", &next);
    } else if let Some(page) = parameter(&["page", "page_number"]) {
        keys.text("by", "number");
        keys.text("parameter", &page.name);
    } else {
        keys.text("by", "link");
    }
    keys
}

/// The path to the field that holds the next page's cursor, such as `meta.next_cursor`.
fn cursor_in(fields: &Fields) -> Option<String> {
    fields.iter().find_map(|(name, field)| match &field.shape {
        Shape::Object(inner) => Some(format!("{name}.{}", cursor_in(inner)?)),
        Shape::Primitive("string")
            if name.to_snake_case().starts_with("next") || name == "cursor" =>
        {
            Some(name.clone())
        }
        _ => None,
    })
}
