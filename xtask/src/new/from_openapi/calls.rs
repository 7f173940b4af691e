//! An operation as the keys of a call.

use codegen::model::api::{Piece, pieces, placeholders};
use heck::ToSnakeCase;

use super::collection::{singular, words};
use super::guess::{Guess, Guesses};
use super::operation::Operation;
use crate::new::yaml::Mapping;

/// The arguments that stand for a collection's parameters, in their order.
pub fn parents(collection: &str) -> Vec<String> {
    let mut names = Vec::new();
    for parameter in placeholders(collection) {
        let mut name = parameter.to_snake_case();
        // `/projects/{id}/hooks` gives `project_id`, since a hook has an id of its own.
        if matches!(name.as_str(), "id" | "name") || names.contains(&name) {
            let before = collection.split(&format!("{{{parameter}}}")).next().unwrap_or_default();
            name = format!("{}_{name}", singular(&words(before).pop().unwrap_or("parent".into())));
        }
        names.push(name);
    }
    names
}

/// The path with `names` for its parameters. A path with fewer parameters takes the last names.
fn renamed(path: &str, names: &[String]) -> String {
    let mut names = names.iter().skip(names.len().saturating_sub(placeholders(path).count()));
    let pieces = pieces(path).into_iter().map(|piece| match piece {
        Piece::Text(text) => text.to_owned(),
        Piece::Placeholder(own) => format!("{{{}}}", names.next().map_or(own, String::as_str)),
    });
    pieces.collect()
}

pub fn keys(operation: &Operation, names: &[String], guesses: &mut Guesses) -> Mapping {
    let place = format!("{} {}", operation.verb, operation.path);
    let mut keys = Mapping::default();
    if operation.verb == "PATCH" {
        keys.text("verb", "patch");
    }
    keys.text("path", &renamed(&operation.path, names));

    let request =
        operation.request.as_ref().filter(|_| !matches!(operation.verb, "GET" | "DELETE"));
    let answer = operation.answer.as_ref().filter(|_| operation.verb != "DELETE");
    for (key, payload) in [("request_envelope", request), ("envelope", answer)] {
        if let Some(envelope) = payload.and_then(|payload| payload.envelope.as_deref()) {
            guesses.add(Guess::Envelope, &format!("{place}: {envelope}"));
            keys.text(key, envelope);
        }
    }
    let media_type = request.map(|payload| payload.media_type.as_str()).unwrap_or_default();
    if media_type.ends_with("+json") && !media_type.contains('*') {
        keys.text("content_type", media_type);
    }
    // Some APIs empty what a PATCH leaves out, and few mind a value that it has already.
    if operation.verb == "PATCH" && !media_type.contains("merge-patch") {
        guesses.add(Guess::WholePatch, &place);
        keys.text("body", "whole");
    }
    if operation.is_accepted_only {
        guesses.add(Guess::Wait, &place);
    }
    for parameter in operation.query.iter().filter(|parameter| parameter.is_required) {
        guesses.add(Guess::RequiredParameter, &format!("{place}: {}", parameter.name));
    }
    keys
}
