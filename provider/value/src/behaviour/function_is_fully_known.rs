use provider_runtime::{Function, Result};

use crate::generated::function_is_fully_known::IsFullyKnown;

impl Function for IsFullyKnown {
    fn call(self) -> Result<bool> {
        Ok(self.value.is_fully_known())
    }
}
