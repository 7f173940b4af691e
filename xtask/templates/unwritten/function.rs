use provider_runtime::{Function, Result};

use crate::generated::%MODULE%::%STRUCT%;
use crate::not_written;

impl Function for %STRUCT% {
    fn call(self) -> Result<Self::Output> {
        Err(not_written("call"))
    }
}
