use provider_runtime::{Attr, Function, Number, Result, Value};

use crate::assume::{self, LengthBounds, invalid_argument};
use crate::generated::function_assume_length::AssumeLength;

const NAME: &str = "assume_length";

/// The greatest length to assume. The CLI makes an unknown for each element, and then an instance.
const MAX_LENGTH: u64 = 100_000;

impl Function for AssumeLength {
    fn call(self) -> Result<Value> {
        let min = bound(&self.min, Self::MIN)?.unwrap_or(0);
        let max = bound(&self.max, Self::MAX)?;
        if max.is_some_and(|max| max < min) {
            return Err(invalid_argument(NAME, Self::MAX, "is less than `min`"));
        }
        assume::length(self.value, LengthBounds { min, max })
            .map_err(|found| found.in_function(NAME))
    }
}

/// Reads a bound. One that is null, or still unknown, bounds nothing.
fn bound(argument: &Attr<Number>, parameter: &str) -> Result<Option<u64>> {
    let Some(number) = argument.known() else {
        return Ok(None);
    };
    match number.to_i64().map(u64::try_from) {
        Some(Ok(length)) if length <= MAX_LENGTH => Ok(Some(length)),
        _ => {
            let problem = format!("must be a whole number from 0 to {MAX_LENGTH}");
            Err(invalid_argument(NAME, parameter, &problem))
        }
    }
}
