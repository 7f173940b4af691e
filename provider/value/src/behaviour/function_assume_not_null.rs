use provider_runtime::{Function, Result, Value};

use crate::assume;
use crate::generated::function_assume_not_null::AssumeNotNull;

impl Function for AssumeNotNull {
    fn call(self) -> Result<Value> {
        assume::not_null(self.value).map_err(|found| found.in_function("assume_not_null"))
    }
}
