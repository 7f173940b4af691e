use provider_runtime::{ContextOf, DataSource, Result};

use crate::generated::%MODULE%::%STRUCT%;

impl DataSource for %STRUCT% {
    fn read(&mut self, _context: &mut ContextOf<Self>) -> Result<()> {
        self.result = self.value.get()?.to_uppercase().into();
        Ok(())
    }
}
