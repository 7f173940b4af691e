use provider_runtime::{ContextOf, Resource, Result};

use crate::generated::%MODULE%::%STRUCT%;

// The trait also has `validate`, `plan`, `read` and `delete`, which do nothing until you add them.
impl Resource for %STRUCT% {
    fn create(&mut self, _context: &mut ContextOf<Self>) -> Result<()> {
        self.result = self.value.get()?.to_uppercase().into();
        Ok(())
    }

    fn update(&mut self, _prior: &Self, context: &mut ContextOf<Self>) -> Result<()> {
        self.create(context)
    }
}
