//! Following references to a value that is spelled out, such as the `false` that turns a branch
//! off.
//!
//! It works out conditions, comparisons and a few functions over such values, and never a value
//! that the user is shown. This only spares bystanders: wherever it gives up, the walk takes every
//! way and says "one of".

mod expressions;
mod references;
