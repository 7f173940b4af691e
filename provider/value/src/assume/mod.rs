//! What the `assume_*` functions make of a value.
//!
//! Each is called at plan and again at apply. What it says of an unknown at plan therefore has to
//! hold for every value that it lets through at apply.

mod contradiction;
mod equal;
mod keys;
mod length;
mod not_null;
mod prefix;
#[cfg(test)]
mod tests;

use provider_runtime::Diagnostic;

pub use self::equal::equal;
pub use self::keys::keys;
pub use self::length::{LengthBounds, length};
pub use self::not_null::not_null;
pub use self::prefix::prefix;

pub fn invalid_argument(function: &str, parameter: &str, problem: &str) -> Diagnostic {
    let detail = format!("`{parameter}` {problem}.");
    Diagnostic::error(format!("Invalid argument to {function}"), detail).at(parameter)
}
