use provider_runtime::{ContextOf, DataSource, Result};

use crate::generated::%MODULE%::%STRUCT%;
use crate::not_written;

impl DataSource for %STRUCT% {
    fn read(&mut self, _context: &mut ContextOf<Self>) -> Result<()> {
        Err(not_written("read"))
    }
}
