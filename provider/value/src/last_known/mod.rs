//! The decisions of the `last_known` module, in the order of its three steps.
//!
//! 1. [`observe`] looks at the value. The module pins what the plan saw.
//! 2. [`memory`] plans the resource: it chooses a stand-in, and learns the value at apply.
//! 3. [`answer`] tells the module what to hand on.
//!
//! The steps pass [`records`] to each other through the module's HCL, which does not look inside.

pub mod answer;
mod explain;
mod marked;
pub mod memory;
pub mod observe;
mod per_entry;
pub mod records;
mod secrets;
#[cfg(test)]
mod tests;

pub use self::marked::Marked;
pub use self::secrets::Secrets;
