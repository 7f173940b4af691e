//! The body of a `PATCH` that sends the whole object.

use std::collections::BTreeMap;

use provider_runtime::Result;
use serde_json::value::RawValue;

use crate::envelope::Fields;

/// Adds to the whole object a null for each field that the merge patch `changes` removes. A `PATCH`
/// keeps what it does not name.
pub fn with_removals(whole: &str, changes: &str) -> Result<String> {
    let parse = serde_json::from_str::<Fields<'_>>;
    let (Ok(whole_fields), Ok(changed_fields)) = (parse(whole), parse(changes)) else {
        return Ok(whole.to_owned());
    };
    let mut fields = BTreeMap::new();
    for (name, json) in whole_fields.iter().chain(&changed_fields) {
        let json = match (whole_fields.get(name), changed_fields.get(name)) {
            (Some(whole), Some(changes)) => with_removals(whole.get(), changes.get())?,
            _ => json.get().to_owned(),
        };
        fields.insert(name, RawValue::from_string(json)?);
    }
    Ok(serde_json::to_string(&fields)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_every_field_and_a_null_for_each_that_is_gone() {
        let whole = r#"{"a":1.000000000000000000001,"tags":{"kept":"x","new":"y"}}"#;
        let changes = r#"{"b":null,"tags":{"new":"y","old":null}}"#;
        let both =
            r#"{"a":1.000000000000000000001,"b":null,"tags":{"kept":"x","new":"y","old":null}}"#;
        assert_eq!(with_removals(whole, changes).unwrap(), both);
    }
}
