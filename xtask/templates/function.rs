use provider_runtime::{Function, Result};

use crate::generated::%MODULE%::%STRUCT%;

impl Function for %STRUCT% {
    fn call(self) -> Result<String> {
        Ok(self.text.to_uppercase())
    }
}
