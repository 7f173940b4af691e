//! Reading JSON one level at a time, so that numbers keep their digits.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::wire::Error;

pub type Result<T> = std::result::Result<T, Error>;
pub type Fields<'a> = BTreeMap<String, &'a RawValue>;

pub fn parse<'a, T: Deserialize<'a>>(json: &'a RawValue, expected: &str) -> Result<T> {
    serde_json::from_str(json.get()).map_err(|_| Error::new(format!("expected {expected}")))
}

pub fn is_null(json: &RawValue) -> bool {
    json.get() == "null"
}
