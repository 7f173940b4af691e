use provider_runtime::{ContextOf, Result};

use crate::generated::%MODULE%::%STRUCT%;
use crate::not_written;

impl provider_runtime::ListResource for %STRUCT% {
    fn list(
        &self,
        _results: &mut provider_runtime::Results<Self>,
        _context: &mut ContextOf<Self>,
    ) -> Result<()> {
        Err(not_written("list"))
    }
}
