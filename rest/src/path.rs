//! A call's path and query, with the values of attributes in them.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use provider_runtime::{Diagnostic, Result, Value};
use schema_core::api::{Piece, pieces, placeholders};

use crate::instance::Instance;

/// The characters to percent-encode: all that RFC 3986 does not call unreserved.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn escape(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}

/// Fills a template with the instance's values, escaped. A query parameter whose attribute is null
/// is left out.
pub fn fill(template: &str, instance: &Instance) -> Result<String> {
    let (path, query) = template.split_once('?').unwrap_or((template, ""));
    for name in placeholders(path) {
        // With one of these, a server would take the request for one about the parent.
        if matches!(instance.text(name).as_deref(), Some("" | "." | "..")) {
            let detail =
                format!("`{name}` is a part of a path, so it cannot be empty, `.` or `..`.");
            return Err(Diagnostic::error("Invalid value for a path", detail).at(name));
        }
    }
    let mut filled = substitute(path, instance)?;
    let is_null = |name| instance.get(name).is_some_and(Value::is_null);
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        if !placeholders(parameter).any(is_null) {
            filled = with_query(&filled, &substitute(parameter, instance)?);
        }
    }
    Ok(filled)
}

pub fn with_parameter(url: &str, name: &str, value: &str) -> String {
    with_query(url, &format!("{}={}", escape(name), escape(value)))
}

fn with_query(url: &str, parameter: &str) -> String {
    let separator = if url.contains('?') { '&' } else { '?' };
    format!("{url}{separator}{parameter}")
}

fn substitute(template: &str, instance: &Instance) -> Result<String> {
    let mut filled = String::new();
    for piece in pieces(template) {
        match piece {
            Piece::Text(text) => filled += text,
            Piece::Placeholder(name) => {
                let Some(text) = instance.text(name) else {
                    let detail = format!("`{template}` needs `{name}`, which has no value.");
                    return Err(Diagnostic::error("Missing value for a path", detail).at(name));
                };
                filled += &escape(&text);
            }
        }
    }
    Ok(filled)
}
