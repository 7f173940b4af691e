use provider_runtime::{Function, Result, Value};

use crate::generated::function_known_or::KnownOr;

impl Function for KnownOr {
    fn call(self) -> Result<Value> {
        Ok(if self.value.is_fully_known() { self.value } else { self.fallback })
    }
}
