use provider_runtime::{ContextOf, Resource, Result};

use crate::generated::%MODULE%::%STRUCT%;
use crate::not_written;

impl Resource for %STRUCT% {
    fn create(&mut self, _context: &mut ContextOf<Self>) -> Result<()> {
        Err(not_written("create"))
    }

    fn read(self, _context: &mut ContextOf<Self>) -> Result<Option<Self>> {
        Err(not_written("read"))
    }

    fn update(&mut self, _prior: &Self, _context: &mut ContextOf<Self>) -> Result<()> {
        Err(not_written("update"))
    }

    fn delete(self, _context: &mut ContextOf<Self>) -> Result<()> {
        Err(not_written("delete"))
    }
}

impl provider_runtime::Upgrade for %STRUCT% {
    fn upgrade(_stored: provider_runtime::StoredState) -> Result<Self> {
        Err(not_written("upgrade"))
    }
}
