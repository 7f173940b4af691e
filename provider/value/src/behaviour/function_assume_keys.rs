use std::collections::BTreeSet;

use provider_runtime::{Attr, Function, Result, Value};

use crate::assume::{self, invalid_argument};
use crate::generated::function_assume_keys::AssumeKeys;

const NAME: &str = "assume_keys";

impl Function for AssumeKeys {
    fn call(self) -> Result<Value> {
        let Attr::Known(given) = self.keys else {
            return Ok(self.value);
        };
        let mut keys = BTreeSet::new();
        for key in given {
            match key {
                Attr::Known(key) => keys.insert(key),
                Attr::Null => return Err(invalid_argument(NAME, Self::KEYS, "holds a null")),
                Attr::Unknown(_) => return Ok(self.value),
            };
        }
        assume::keys(self.value, &keys).map_err(|found| found.in_function(NAME))
    }
}
