//! `assume_not_null`: marks an unknown as not null, and refuses a null.

use provider_runtime::{Type, Value};

use super::contradiction::Contradiction;

pub fn not_null(mut value: Value) -> Result<Value, Contradiction> {
    match &mut value {
        Value::Null(_) => return Err(Contradiction::new("is null")),
        // The CLI keeps no refinement of an unknown that has no type.
        Value::Unknown(ty, refinements) if *ty != Type::Dynamic => {
            refinements.is_null = Some(false);
        }
        _ => {}
    }
    Ok(value)
}
