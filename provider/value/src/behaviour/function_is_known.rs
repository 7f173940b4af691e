use provider_runtime::{Function, Result};

use crate::generated::function_is_known::IsKnown;

impl Function for IsKnown {
    fn call(self) -> Result<bool> {
        Ok(self.value.is_known())
    }
}
