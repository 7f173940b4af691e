//! The inside of the `last_known` module. Start with [`decision`]: it says what a run builds on.
//!
//! The module takes three steps, at plan and again at apply.
//!
//! 1. [`observe`] looks at the value. The module pins what the plan saw.
//! 2. [`memory`] decides, stores the stand-in, and learns the value at apply. [`resource`] keeps
//!    that in a `value_sensitive_memory`.
//! 3. [`answer`] hands on what the memory decided, in [`pieces`] that HCL can mark as sensitive.
//!
//! The steps pass [`records`] to each other through the module's HCL, which does not look inside.

pub mod answer;
pub mod decision;
pub mod explain;
mod marked;
mod memory;
pub mod observe;
mod per_entry;
pub mod pieces;
pub mod records;
pub mod resource;
mod secrets;
#[cfg(test)]
mod tests;
pub mod upgrade;

pub use self::marked::Marked;
pub use self::secrets::Secrets;
