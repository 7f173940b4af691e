//! Values as calls carry them. In a dynamic place a value is `[type JSON, value]`, and every
//! extension value is an unknown.

mod decode;
mod encode;

pub use decode::decode;
pub use encode::encode;

/// The extension code of an unknown with nothing known about it.
const PLAIN_UNKNOWN: i8 = 0;
/// The extension code of an unknown whose body is a map with the keys below.
const REFINED_UNKNOWN: i8 = 12;

const IS_NULL: u64 = 1;
const PREFIX: u64 = 2;
const MIN: u64 = 3;
const MAX: u64 = 4;
const MIN_LENGTH: u64 = 5;
const MAX_LENGTH: u64 = 6;
