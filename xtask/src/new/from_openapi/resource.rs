//! A collection as a resource.

use anyhow::{Context, Result};
use codegen::model::api::placeholders;
use heck::ToSnakeCase;

use super::calls;
use super::collection::Collection;
use super::guess::{Guess, Guesses};
use super::members::{Members, Place, Sides};
use super::shape::{Fields, Shape};
use crate::new::yaml::{Mapping, NOT_DESCRIBED, indented};

pub fn keys(full_name: &str, collection: &Collection, guesses: &mut Guesses) -> Result<Mapping> {
    let Collection { create, read, update, delete, .. } = collection;
    let no_fields = Fields::new();
    let mut answered = read
        .answer_shape()
        .and_then(Shape::fields)
        .context("the file does not say what its GET answers")?
        .clone();
    let sent = create.request_shape().and_then(Shape::fields).unwrap_or(&no_fields);
    // Only the create's answer may have a new object's secret.
    for (name, field) in create.answer_shape().and_then(Shape::fields).into_iter().flatten() {
        if !sent.contains_key(name) {
            answered.entry(name.clone()).or_insert_with(|| field.clone());
        }
    }
    let changed = update.as_ref().and_then(|update| update.request_shape()?.fields());
    let object = Sides { create: Some(sent), update: changed, answer: Some(&answered) };

    let mut names = calls::parents(&collection.path);
    let mut members = Members::default();
    for parent in &names {
        members.add_parameter(parent, true);
    }
    let key =
        key_field(collection, sent, &answered).context("nothing in its objects fits their path")?;
    let place = Place { path: full_name.to_owned(), is_in_resource: true, ..Place::default() };
    members.add_fields(object, Some(key), &place, guesses);
    guesses.add(Guess::Key, &format!("{full_name}.{key}"));
    if !collection.has_read_below_it() {
        guesses.add(Guess::ItemPath, &format!("{full_name}: {}", read.path));
    }

    let mut api = Mapping::default();
    api.inline("create", &calls::keys(create, &names, guesses));
    names.push(members.names.get(key).context("its key cannot be an attribute")?.clone());
    for (name, operation) in
        [("read", Some(read)), ("update", update.as_ref()), ("delete", Some(delete))]
    {
        if let Some(operation) = operation {
            api.inline(name, &calls::keys(operation, &names, guesses));
        }
    }

    let mut keys = Mapping::default();
    keys.text("description", NOT_DESCRIBED);
    keys.nested("api", &api);
    keys.inline("import", &import(&names));
    keys.nested("attributes", &members.keys);
    let config =
        format!("resource \"{full_name}\" \"example\" {{\n{}}}", indented(&members.example));
    keys.made_up_example(&[("config", &config)]);
    Ok(keys)
}

/// The field that the last parameter of an object's path most likely stands for.
fn key_field<'a>(
    collection: &Collection,
    sent: &'a Fields,
    answered: &'a Fields,
) -> Option<&'a str> {
    let parameter = placeholders(&collection.read.path).last()?.to_snake_case();
    let named = |fields: &'a Fields, name: &str| {
        let found = fields.iter().find(|(own, field)| {
            own.to_snake_case() == name && matches!(field.shape, Shape::Primitive(_))
        });
        found.map(|(own, _)| own.as_str())
    };
    let anywhere = |name: &str| named(sent, name).or_else(|| named(answered, name));
    let is_an_id = collection.read.has_numeric_key || parameter.ends_with("id");
    let chosen = ["slug", "name", "username", "key"].into_iter().find_map(|name| named(sent, name));
    anywhere(&parameter)
        .or(chosen.filter(|_| !is_an_id))
        .or_else(|| ["id", "uuid"].into_iter().find_map(anywhere))
}

fn import(parts: &[String]) -> Mapping {
    let placeholders: Vec<_> = parts.iter().map(|name| format!("{{{name}}}")).collect();
    let mut keys = Mapping::default();
    keys.text("id", &placeholders.join("/"));
    keys.text("example_id", &parts.join("/").to_uppercase());
    keys
}
