use provider_runtime::{Attr, Function, Result, Type, Typed, Value};

use crate::assume;
use crate::generated::function_assume_prefix::AssumePrefix;

impl Function for AssumePrefix {
    fn call(self) -> Result<Value> {
        let mut value = self.value;
        if let Attr::Known(prefix) = self.prefix {
            value = assume::prefix(value, &prefix)
                .map_err(|found| found.in_function("assume_prefix"))?;
        }
        Ok(value.into_value(&Type::String))
    }
}
