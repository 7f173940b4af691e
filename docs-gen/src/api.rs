//! What a page says about the API behind a type.

use codegen::model::Definition;
use codegen::model::api::{Api, Authentication, Call, Calls, Connection, Setting};

use crate::markdown::code_span;
use crate::wording::list;

pub fn describe(definition: &Definition) -> Vec<String> {
    match &definition.api {
        None => Vec::new(),
        Some(Api::Connection(own)) => connection(own),
        Some(Api::Calls(calls)) => requests(calls),
        Some(Api::Query(query)) => {
            let pages = if query.paging.is_some() { ", page by page" } else { "" };
            vec!["## Requests".to_owned(), format!("It reads {}{pages}.", request(&query.call))]
        }
    }
}

/// The sentence about an id that has several parts.
pub fn import_id(definition: &Definition) -> Option<String> {
    let Some(Api::Calls(calls)) = &definition.api else { return None };
    Some(format!("The id has the form {}.", code_span(calls.import_id?)))
}

fn connection(connection: &Connection) -> Vec<String> {
    let mut blocks =
        vec!["## Connecting".to_owned(), format!("The API's URL is {}.", setting(connection.url))];
    let ways = connection.authentications.iter().map(|way| match *way {
        Authentication::Bearer { token } => format!("- A bearer token: {}.", setting(token)),
        Authentication::Header { name, value, .. } => {
            format!("- A key in the header {}: {}.", code_span(name), setting(value))
        }
        Authentication::Basic { username, password } => {
            format!(
                "- A user's name and password: {}; and {}.",
                setting(username),
                setting(password)
            )
        }
    });
    let opening = match connection.authentications.len() {
        0 => return blocks,
        1 => "The provider signs in with:",
        _ => {
            "The provider signs in with the first of these that its block sets, or else the first that the environment sets:"
        }
    };
    blocks.extend([opening.to_owned(), Vec::from_iter(ways).join("\n")]);
    blocks
}

fn setting(Setting { attribute, variable, default }: Setting) -> String {
    let variable = variable.map(|name| format!("the environment variable {}", code_span(name)));
    let sources = [attribute.map(code_span), variable, default.map(code_span)];
    Vec::from_iter(sources.into_iter().flatten()).join(", or else ")
}

fn requests(Calls { create, read, update, delete, import_id: _ }: &Calls) -> Vec<String> {
    let mut items = Vec::new();
    for (name, call) in [("Create", create), ("Read", read), ("Update", update), ("Delete", delete)]
    {
        items.extend(
            call.as_ref().map(|call| format!("- {name}: {}{}.", request(call), wait(call))),
        );
    }
    if items.is_empty() { items } else { vec!["## Requests".to_owned(), items.join("\n")] }
}

fn request(call: &Call) -> String {
    code_span(format!("{} {}", call.verb, call.path))
}

fn wait(call: &Call) -> String {
    let Some(wait) = &call.wait else { return String::new() };
    let statuses: Vec<_> = wait.until.iter().map(code_span).collect();
    match wait.attribute {
        Some(attribute) if !statuses.is_empty() => {
            format!(", and a wait until `{attribute}` is {}", list(&statuses, "or"))
        }
        Some(_) | None => ", and a wait until it is gone".to_owned(),
    }
}
