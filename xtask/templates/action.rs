use provider_runtime::{ContextOf, Result};

use crate::generated::%MODULE%::%STRUCT%;

// The trait also has `validate` and `plan`, which do nothing until you add them.
impl provider_runtime::Action for %STRUCT% {
    fn invoke(&self, context: &mut ContextOf<Self>) -> Result<()> {
        context.progress(format!("Hello, {}", self.name.get()?));
        Ok(())
    }
}
