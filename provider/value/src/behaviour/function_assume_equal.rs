use provider_runtime::{Function, Result, Value};

use crate::assume;
use crate::generated::function_assume_equal::AssumeEqual;

impl Function for AssumeEqual {
    fn call(self) -> Result<Value> {
        assume::equal(self.value, &self.expected).map_err(|found| found.in_function("assume_equal"))
    }
}
