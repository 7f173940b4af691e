//! The operations that belong to a collection, such as `/orgs`.

use anyhow::{Context, Result, bail};
use codegen::model::api::placeholders;
use heck::ToSnakeCase;

use super::document::Document;
use super::operation::Operation;
use super::shape::Shape;

pub struct Collection {
    pub path: String,
    pub create: Operation,
    pub read: Operation,
    pub update: Option<Operation>,
    pub delete: Operation,
    pub list: Option<Operation>,
}

impl Collection {
    pub fn find(document: &Document, path: &str) -> Result<Self> {
        if !document.paths().any(|own| own == path) {
            let similar = document
                .paths()
                .filter(|own| last_word(own) == last_word(path) && !own.ends_with('}'));
            let similar: Vec<_> =
                similar.map(|own| format!("\n  {}", own.escape_debug())).collect();
            let advice = if similar.is_empty() { "" } else { "; these end in the same word:" };
            bail!("the file has no such path{advice}{}", similar.concat());
        }
        let create = Operation::find(document, "POST", path)?
            .context("it has no POST that creates an object")?;
        let mut reads = Vec::new();
        for item in item_paths(document, path) {
            reads.extend(Operation::find(document, "GET", item)?);
        }
        let is_of_the_same = |read: &Operation| {
            is_child(&read.path, path) || field_names(read) == field_names(&create)
        };
        let read =
            reads.into_iter().find(is_of_the_same).context("no GET reads one of its objects")?;

        let child = item_paths(document, path).into_iter().filter(|item| is_child(item, path));
        let items: Vec<_> = child.chain([read.path.as_str()]).collect();
        let first_of = |verbs: &[&'static str]| -> Result<_> {
            let choices = items.iter().flat_map(|item| verbs.iter().map(move |verb| (*verb, item)));
            choices
                .map(|(verb, item)| Operation::find(document, verb, item))
                .find_map(Result::transpose)
                .transpose()
        };
        let has_object =
            |update: &Operation| update.request_shape().and_then(Shape::fields).is_some();
        Ok(Self {
            path: path.to_owned(),
            update: first_of(&["PATCH"])?
                .filter(has_object)
                .or(first_of(&["PUT"])?.filter(has_object)),
            delete: first_of(&["DELETE"])?.context("no DELETE removes one of its objects")?,
            list: Operation::find(document, "GET", path)?,
            create,
            read,
        })
    }

    pub fn has_read_below_it(&self) -> bool {
        is_child(&self.read.path, &self.path)
    }
}

/// The fixed segments of a path, in snake case.
pub fn words(path: &str) -> Vec<String> {
    let fixed = segments(path).into_iter().filter(|segment| !segment.contains('{'));
    fixed.map(ToSnakeCase::to_snake_case).collect()
}

pub fn singular(word: &str) -> String {
    let endings = [
        ("ies", "y"),
        ("sses", "ss"),
        ("ches", "ch"),
        ("xes", "x"),
        ("ss", "ss"),
        ("us", "us"),
        ("s", ""),
    ];
    let found = endings
        .iter()
        .find_map(|(plural, one)| Some(format!("{}{one}", word.strip_suffix(plural)?)));
    found.unwrap_or_else(|| word.to_owned())
}

/// The paths that may stand for one object, the likeliest first. Each ends in the collection's word
/// and a key, and has either all of the collection's parameters or none.
fn item_paths<'a>(document: &'a Document, collection: &str) -> Vec<&'a str> {
    let parents = placeholders(collection).count();
    let mut paths: Vec<_> = document
        .paths()
        .filter(|path| last_word(path) == last_word(collection) && ends_in_parameter(path))
        .filter(|path| [1, parents + 1].contains(&placeholders(path).count()))
        .collect();
    paths.sort_by_key(|path| (!is_child(path, collection), segments(path).len()));
    paths
}

fn is_child(path: &str, collection: &str) -> bool {
    let (path, collection) = (segments(path), segments(collection));
    let is_alike =
        |(own, other): (&&str, &&str)| own == other || own.contains('{') && other.contains('{');
    path.len() == collection.len() + 1 && path.iter().zip(&collection).all(is_alike)
}

fn ends_in_parameter(path: &str) -> bool {
    segments(path).last().is_some_and(|last| last.contains('{'))
}

fn last_word(path: &str) -> Option<String> {
    words(path).pop()
}

fn segments(path: &str) -> Vec<&str> {
    path.split('/').filter(|segment| !segment.is_empty()).collect()
}

fn field_names(operation: &Operation) -> Option<Vec<&String>> {
    Some(operation.answer_shape()?.fields()?.keys().collect())
}
