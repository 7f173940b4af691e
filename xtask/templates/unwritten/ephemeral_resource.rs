use provider_runtime::{ContextOf, Result};

use crate::generated::%MODULE%::%STRUCT%;
use crate::not_written;

impl provider_runtime::EphemeralResource for %STRUCT% {
    fn open(&mut self, _context: &mut ContextOf<Self>) -> Result<()> {
        Err(not_written("open"))
    }
}
