use provider_runtime::{ContextOf, Result};

use crate::generated::%MODULE%::%STRUCT%;
use crate::not_written;

impl provider_runtime::Action for %STRUCT% {
    fn invoke(&self, _context: &mut ContextOf<Self>) -> Result<()> {
        Err(not_written("invoke"))
    }
}
