use provider_runtime::{ContextOf, EphemeralResource, Result};

use crate::generated::%MODULE%::%STRUCT%;
use crate::not_written;

impl EphemeralResource for %STRUCT% {
    fn open(&mut self, _context: &mut ContextOf<Self>) -> Result<()> {
        Err(not_written("open"))
    }
}
