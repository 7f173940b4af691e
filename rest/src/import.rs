//! An import by an id of several parts, such as `{owner}/{name}`.

use provider_runtime::{Diagnostic, Result, Type, Value};
use regex_lite::Regex;
use schema_core::api::{Piece, pieces, placeholders};

use crate::instance::Instance;
use crate::resource::HasCalls;

/// An instance that has the parts of the id, for the read that follows.
pub fn import<R: HasCalls>(id: &str) -> Result<R> {
    let form = R::calls().import_id.unwrap_or_default();
    let invalid = || Diagnostic::error("Invalid id", format!("The id must look like `{form}`."));
    let parts = split(form, id).ok_or_else(invalid)?;
    let mut instance = Instance::empty::<R>();
    for (name, text) in placeholders(form).zip(parts) {
        let value = match instance.get(name).map(Value::ty) {
            Some(Type::Number) => Value::Number(text.parse().map_err(|_| invalid())?),
            _ => text.into(),
        };
        instance.set(name, value);
    }
    instance.typed().map_err(|_| invalid())
}

/// Splits an id into the parts that `form` names. Each part ends at the first separator that
/// follows, so only the last can hold one.
fn split<'a>(form: &str, id: &'a str) -> Option<Vec<&'a str>> {
    let parts = pieces(form).into_iter().map(|piece| match piece {
        Piece::Text(text) => regex_lite::escape(text),
        Piece::Placeholder(_) => "(.+?)".to_owned(),
    });
    let pattern = Regex::new(&format!("^{}$", String::from_iter(parts))).ok()?;
    Some(pattern.captures(id)?.iter().skip(1).flatten().map(|part| part.as_str()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_needs_every_part_and_its_last_may_hold_the_separator() {
        assert_eq!(split("{a}/{b}", "x/y/z"), Some(vec!["x", "y/z"]));
        assert_eq!(split("z.{a}:{b}", "z.é:1"), Some(vec!["é", "1"]));
        for id in ["x", "x/", "/y", ""] {
            assert_eq!(split("{a}/{b}", id), None, "{id}");
        }
    }
}
