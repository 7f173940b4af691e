use provider_runtime::{ContextOf, EphemeralResource, Result};

use crate::generated::%MODULE%::%STRUCT%;

// The trait also has `validate`, `renew` and `close`, which do nothing until you add them.
impl EphemeralResource for %STRUCT% {
    fn open(&mut self, _context: &mut ContextOf<Self>) -> Result<()> {
        self.result = self.value.get()?.to_uppercase().into();
        Ok(())
    }
}
