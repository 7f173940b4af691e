//! Opens the `value_sensitive_memory` of releases 0.6 to 0.8, which held values as they are.

use provider_runtime::{Attr, Result, StoredState, Type, Typed, Value};

use super::decision::Decision;
use super::records::to_text;
use super::resource::stored_form;
use super::{Marked, Secrets};
use crate::generated::resource_sensitive_memory::SensitiveMemory;

pub fn from_version_0(mut stored: StoredState) -> Result<SensitiveMemory> {
    let source: Option<String> = stored.take("source")?;
    let result = stored.take_value("result", &Type::Dynamic)?;
    let remembered = match source {
        Some(_) => Attr::from_value(result)?,
        None => without_source(result),
    };
    let decision = match source.as_deref() {
        Some("value") => Decision::UseValue,
        Some("initial") => Decision::UseInitial,
        Some("nothing") => Decision::RefuseNoStandIn,
        Some("put_off") => Decision::RefusePutOff,
        None if remembered.is_null() => Decision::UseInitial,
        Some(_) | None => Decision::UseMemory,
    };
    // No argument is null, so that a plan can keep each in place of the configured one.
    Ok(SensitiveMemory {
        value: to_text(remembered.known().map(|it| it.value.clone()).unwrap_or_default())?,
        facts: Value::tuple([]),
        snapshot: "".into(),
        result: stored_form(remembered)?,
        pending: stored.take::<Option<bool>>("pending")?.into(),
        decision: decision.word().into(),
        stand_in: stored_form(Attr::from_value(stored.take_value("stand_in", &Type::Dynamic)?)?)?,
    })
}

/// Reads the `{ value, has_secret, secret_keys }` of release 0.6. Anything else is what a user's
/// own `value_sensitive_memory` remembered.
fn without_source(result: Value) -> Attr<Marked> {
    if result.is_null() {
        return Attr::Null;
    }
    let field = |name: &str| result.as_object().and_then(|fields| fields.get(name));
    Attr::Known(match (field("value"), field("has_secret"), field("secret_keys")) {
        (Some(value), Some(Value::Bool(false)), Some(_)) => Marked::plain(value.clone()),
        (Some(value), Some(Value::Bool(true)), Some(keys)) => {
            Marked { value: value.clone(), secrets: Secrets::of_named_parts(keys) }
        }
        _ => Marked { value: result, secrets: Secrets::Whole },
    })
}
